// Proposals that drop one position from all the lists that must be equally
// long: a table's columns and its rows, the arms of a compound, row values.

#include "harness/sql/simplify/proposals.h"
#include "harness/sql/tree/tokens.h"

static bool is_any(const Draft *draft, const Node *node,
                   const char *const *rules) {
  while (*rules && !draft_is(draft, node, *rules))
    rules++;
  return *rules;
}

// Adds the lists that make up the node's width.
static void find_lists(const Draft *draft, const Node *node, GArray *lists) {
  static const char *const list_rules[] = {"results", "row_items",
                                           "column_names", nullptr};
  static const char *const wrappers[] = {
      "select", "core",     "select_core",   "values", "rows",
      "row",    "subquery", "set",           "expr",   "in_list",
      "item",   "columns",  "likely_values", nullptr};
  for (const Node *inner = node + 1; inner < node + node->size;) {
    if (is_any(draft, inner, list_rules)) {
      Text list = draft_text(draft, inner);
      // A star has whatever width is left.
      if (!list.size || list.data[list.size - 1] != '*' ||
          list_length(list) > 1)
        g_array_append_val(lists, list);
    }
    bool enters =
        inner->kind != CRAWLFUZZ_RULE || is_any(draft, inner, wrappers);
    inner += enters ? 1 : inner->size;
  }
}

static bool narrow(Draft *draft, const Node *node, uint32_t at,
                   uint32_t count) {
  g_autoptr(GArray) lists = g_array_new(false, false, sizeof(Text));
  find_lists(draft, node, lists);
  for (uint32_t i = 0; i < lists->len; i++)
    if (!draft_drop_items(draft, g_array_index(lists, Text, i), at, count))
      return false;
  return true;
}

bool propose_narrowing(Draft *draft, const Node *node) {
  g_autoptr(GArray) lists = g_array_new(false, false, sizeof(Text));
  find_lists(draft, node, lists);
  // A lone list is the generic shrinker's work.
  uint32_t width = lists->len > 1 ? list_length(*(Text *)lists->data) : 0;
  for (uint32_t at = width; at--;)
    if (narrow(draft, node, at, 1) ? draft_propose(draft)
                                   : draft_abandon(draft))
      return true;
  return false;
}

typedef struct {
  const Node *table;
  Text definitions;
  uint32_t at, count;
} Columns;

static bool starts_with_name(Text definition, Text name) {
  return definition.size && name_equal(sql_next_token(&definition).text, name);
}

// Where the INSERT gives the column's value, or GRAMMAR_NONE if it does not.
static uint32_t position_in(const Draft *draft, const Node *insert,
                            const Node *create, Columns columns) {
  Text definition = list_item(columns.definitions, columns.at);
  const Node *names =
      draft_find(draft, draft_part(draft, insert, "columns"), "column_names");
  if (names) {
    Text name;
    for (uint32_t i = 0; (name = list_item(draft_text(draft, names), i)).data;
         i++)
      if (starts_with_name(definition, name))
        return i;
    return GRAMMAR_NONE;
  }
  uint32_t position = columns.at;
  EACH_NODE(node, create) {
    const char *start = draft_text(draft, node).data;
    if (!draft_is(draft, node, "generated") ||
        start >= definition.data + definition.size)
      continue;
    if (start > definition.data)
      return GRAMMAR_NONE;
    position--;
  }
  return position;
}

static bool drop_columns(Draft *draft, const Node *create, Columns columns) {
  if (!draft_drop_items(draft, columns.definitions, columns.at, columns.count))
    return false;
  for (const Node *node = draft->first; node < draft->end; node++) {
    if (!draft_is(draft, node, "insert") ||
        !draft_same_name(
            draft, columns.table,
            draft_find(draft, draft_part(draft, node, "target"), "table_name")))
      continue;
    uint32_t position = position_in(draft, node, create, columns);
    if (position != GRAMMAR_NONE &&
        !narrow(draft, node, position, columns.count))
      return draft_abandon(draft);
  }
  return draft_propose(draft);
}

static Text module_arguments(Text module) {
  const char *open = memchr(module.data, '(', module.size);
  return open ? (Text){open + 1, (size_t)(module.data + module.size - open) - 2}
              : text_of("");
}

bool propose_dropping_column(Draft *draft, const Node *create) {
  const Node *module = draft_part(draft, create, "module");
  const Node *definitions = draft_part(draft, create, "definitions");
  if (!module && !definitions)
    return false;
  Columns columns = {draft_subject(draft, draft_statement_of(draft, create)),
                     module ? module_arguments(draft_text(draft, module))
                            : draft_text(draft, definitions),
                     0, 0};
  for (columns.at = list_length(columns.definitions); columns.at--;) {
    // An R-tree's columns come in pairs.
    for (columns.count = 1; columns.count <= (module ? 2 : 1); columns.count++)
      if (drop_columns(draft, create, columns))
        return true;
    // A module's options have no values.
    if (module && draft_drop_items(draft, columns.definitions, columns.at, 1) &&
        draft_propose(draft))
      return true;
  }
  return false;
}
