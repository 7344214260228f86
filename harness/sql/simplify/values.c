// Proposals that put plain values in the place of odd ones, so that an odd
// value in a reproducer is one that matters.

#include "harness/sql/simplify/proposals.h"

// Tries each choice that is no longer than the node, and comes before it in the
// list, which ends in NULL.
static bool propose_choices(Draft *draft, const Node *node,
                            const char *const *choices) {
  Text old = draft_text(draft, node);
  for (; *choices && !text_equal(old, text_of(*choices)); choices++) {
    if (strlen(*choices) > old.size)
      continue;
    draft_replace(draft, node, text_of(*choices));
    if (draft_propose(draft))
      return true;
  }
  return false;
}

bool propose_constant(Draft *draft, const Node *expression) {
  static const char *const constants[] = {"1", "0", "NULL", nullptr};
  return !draft_part(draft, expression, "value") &&
         propose_choices(draft, expression, constants);
}

bool propose_constant_query(Draft *draft, const Node *subquery) {
  static const char *const queries[] = {"(SELECT 1)", "(SELECT 0)", nullptr};
  return propose_choices(draft, subquery, queries);
}

bool propose_plainer_type(Draft *draft, const Node *type) {
  static const char *const types[] = {"INT",  "TEXT",    "REAL",
                                      "BLOB", "NUMERIC", nullptr};
  Text old = draft_text(draft, type);
  for (size_t i = 0; types[i]; i++)
    if (text_equal(old, text_of(types[i])))
      return false;
  return propose_choices(draft, type, types);
}

bool propose_plainer_verb(Draft *draft, const Node *verb) {
  static const char *const verbs[] = {"INSERT", "REPLACE", nullptr};
  return propose_choices(draft, verb, verbs);
}

// A value is often there to meet its equal, so its copies change with it.
static bool propose_value(Draft *draft, const Node *literal, Text value) {
  Text old = draft_text(draft, literal);
  for (const Node *node = draft->first; node < draft->end; node++)
    if (draft_is(draft, node, "literal") &&
        text_equal(draft_text(draft, node), old))
      draft_replace(draft, node, value);
  if (draft_propose(draft))
    return true;
  draft_replace(draft, literal, value);
  return draft_propose(draft);
}

// Drops runs of characters from the back and the front of a literal's inside.
static bool propose_shorter(Draft *draft, const Node *literal) {
  Text old = draft_text(draft, literal);
  const char *quote = memchr(old.data, '\'', MIN(old.size, 2));
  if (!quote && !g_ascii_isdigit(*old.data))
    return false;
  size_t begin = quote ? (size_t)(quote - old.data) + 1 : 0;
  size_t end = old.size - (quote != nullptr), unit = begin == 2 ? 2 : 1;
  for (size_t run = (end - begin) / 2 / unit; run; run /= 2) {
    const size_t starts[] = {end - run * unit, begin};
    for (size_t i = 0; i < (quote ? 2 : 1); i++) {
      size_t rest = starts[i] + run * unit;
      Text value =
          arena_printf(&draft->arena, "%.*s%.*s", (int)starts[i], old.data,
                       (int)(old.size - rest), old.data + rest);
      if (g_utf8_validate_len(value.data, value.size, nullptr) &&
          propose_value(draft, literal, value))
        return true;
    }
  }
  return false;
}

bool propose_plainer_literal(Draft *draft, const Node *literal) {
  static const char *const plain[] = {"1",   "0",   "2",   "''",
                                      "'a'", "x''", "0.5", nullptr};
  Text old = draft_text(draft, literal);
  for (size_t i = 0; plain[i]; i++) {
    Text value = text_of(plain[i]);
    if (text_equal(old, value))
      return false;
    // Past the first two, only a value of the same look is worth a step.
    bool alike = g_ascii_isdigit(*old.data)
                     ? g_ascii_isdigit(*value.data)
                     : g_ascii_tolower(*old.data) == *value.data;
    if (value.size <= old.size && (i < 2 || alike) &&
        propose_value(draft, literal, value))
      return true;
  }
  return propose_shorter(draft, literal);
}
