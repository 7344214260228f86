// Values that come from the data, so that predicates select some rows.

#include "harness/sql/bind/binder.h"

static Sql *hole(Binder *binder, SqlKind kind) {
  Sql *leaf = sql_leaf(binder->arena, kind, (Text){});
  leaf->symbol = (uint8_t)binder_below(binder, 256);
  return leaf;
}

Sql *fresh_column(Binder *binder) {
  Sql *name = hole(binder, SQL_NAME);
  return sql_node(binder->arena, SQL_COLUMN, &name, 1);
}

Sql *fresh_result(Binder *binder) {
  return sql_make(binder->arena, SQL_RESULT, "$", fresh_column(binder));
}

Sql *fresh_word(Binder *binder, const char *class) {
  Sql *leaf = hole(binder, SQL_LITERAL);
  leaf->text = language_word(binder->language, class, leaf->symbol);
  return leaf;
}

Sql *fresh_value(Binder *binder) {
  return binder_one_in(binder, 2) ? hole(binder, SQL_STORED)
                                  : fresh_word(binder, "literal");
}

void resize_list(Binder *binder, Sql *list, size_t count,
                 Sql *(*fresh)(Binder *binder)) {
  while (list->count < count)
    sql_append(binder->arena, list, fresh(binder));
  list->count = (uint32_t)count;
}

static Text stored_value(Binder *binder, uint32_t choice) {
  const Column *column = binder->last_column;
  Text value =
      pool_pick(column && choice % 8 != 7 ? column->pool : nullptr, choice / 8);
  if (!value.data)
    value = pool_pick(&binder->catalog->pool, choice / 8);
  return value.data ? value
                    : language_word(binder->language, "literal", choice);
}

static bool is_string(Text literal) { return literal.data[0] == '\''; }

static bool is_number(Text literal) {
  return g_ascii_isdigit(literal.data[literal.data[0] == '-']);
}

// A value that only some affinities or collations take as the same.
static Text lookalike(Binder *binder, Text value, bool is_first_kind) {
  Arena *arena = binder->arena;
  value = arena_copy(arena, value.data, value.size); // for its final NUL
  if (is_number(value) && !is_first_kind && g_str_has_suffix(value.data, ".0"))
    return (Text){value.data, value.size - 2};
  if (is_number(value))
    return arena_printf(arena,
                        is_first_kind ||
                                strspn(value.data, "-0123456789") < value.size
                            ? "'%.*s'"
                            : "%.*s.0",
                        TEXT_ARGUMENTS(value));
  if (!is_string(value))
    return value;
  if (is_first_kind)
    return arena_printf(arena, "'%.*s '", TEXT_ARGUMENTS(name_unquoted(value)));
  if (g_ascii_isalpha(value.data[1]))
    ((char *)value.data)[1] ^= 0x20;
  return value;
}

void bind_stored(Binder *binder, Sql *node) {
  node->kind = SQL_LITERAL;
  node->text = stored_value(binder, node->symbol);
  if (node->symbol % 5 == 4)
    node->text = lookalike(binder, node->text, node->symbol % 2);
}

void bind_pattern(Binder *binder, Sql *node) {
  static const char *const shapes[] = {"'%.*s%%'", "'%.*s%%'", "'%.*s*'",
                                       "'%.*s'",   "'%%%.*s'", "'%.*s_'",
                                       "'%.*s%%'", "'%.*s?*'", "'%.*s*'"};
  Text value = stored_value(binder, node->symbol);
  if (is_string(value))
    value = name_unquoted(value);
  else if (!is_number(value))
    value = text_of("a");
  if (node->symbol % 2 && value.size > 1 && g_ascii_isprint(value.data[0]) &&
      value.data[0] != '\'')
    value.size = 1;
  node->kind = SQL_LITERAL;
  node->text =
      arena_printf(binder->arena, shapes[node->symbol % G_N_ELEMENTS(shapes)],
                   TEXT_ARGUMENTS(value));
}

Sql *call_on(Arena *arena, const char *function, Sql *value) {
  return sql_make(arena, SQL_CALL, "$($)",
                  sql_leaf(arena, SQL_FUNCTION_NAME, text_of(function)),
                  sql_list_of(arena, value));
}

// A planner may put the constant of an equality in its column's place, which
// only a second test can notice.
void bind_pin(Binder *binder, Sql *node) {
  Arena *arena = binder->arena;
  uint32_t choice = node->symbol;
  bind_instead(binder, node, fresh_column(binder));
  if (node->kind != SQL_COLUMN)
    return;
  Text value = stored_value(binder, choice);
  Text alike = lookalike(binder, value, choice % 5 == 4);
  Sql *equal = sql_make(arena, SQL_EQUALITY, "$ = $", node,
                        sql_leaf(arena, SQL_LITERAL, alike));
  // Releases differ in the type of a quoted integer, which would mislead
  // bisect.
  const char *reveal = is_number(value) ? "typeof" : "quote";
  Sql *exact =
      sql_make(arena, SQL_EQUALITY, "$ = $", call_on(arena, reveal, node),
               call_on(arena, reveal, sql_leaf(arena, SQL_LITERAL, value)));
  bind_copy(binder, node,
            sql_copy(arena, sql_make(arena, SQL_AND, "$ AND $", equal, exact)));
}
