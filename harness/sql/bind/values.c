// Expressions that come from the data and the schema, so that predicates
// select some rows and match some indexes.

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
  Text swapped = arena_copy(arena, value.data, value.size);
  if (g_ascii_isalpha(swapped.data[1]))
    ((char *)swapped.data)[1] ^= 0x20;
  return swapped;
}

void bind_stored(Binder *binder, Sql *node) {
  node->kind = SQL_LITERAL;
  node->text = stored_value(binder, node->symbol);
  if (node->symbol % 5 == 4)
    node->text = lookalike(
        binder, arena_copy(binder->arena, node->text.data, node->text.size),
        node->symbol % 2);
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

static Sql *any_child(const Sql *list, Random *random) {
  return list->children[random_below(random, list->count)];
}

static void qualify(Binder *binder, Sql *node, const Source *source) {
  if (node->kind == SQL_COLUMN) {
    Sql *qualifier = sql_leaf(binder->arena, SQL_QUALIFIER, source->name);
    *node =
        *sql_make(binder->arena, SQL_COLUMN, "$.$", qualifier, sql_last(node));
    return;
  }
  SQL_EACH(child, node) { qualify(binder, child, source); }
}

// Nearly the same: what a planner might mistake for the expression.
static Sql *varied(Sql *copy, Random *random) {
  uint32_t way = random_below(random, 8);
  if (way == 0 && sql_operand(copy) && copy->kind != SQL_CASE &&
      sql_unwrapped(sql_operand(copy))->kind != SQL_ROW)
    return sql_operand(copy);
  if (way > 4 || (copy->kind != SQL_EQUALITY && copy->kind != SQL_ORDERING))
    return copy;
  Sql *left = sql_first(copy), *sign = copy->children[1];
  if (way > 2) {
    static const char *const signs[] = {"=", "<>", "<", "<=", ">", ">="};
    uint32_t choice = random_below(random, G_N_ELEMENTS(signs));
    copy->kind = choice < 2 ? SQL_EQUALITY : SQL_ORDERING;
    sign->text = text_of(signs[choice]);
    return copy;
  }
  copy->children[0] = copy->children[2];
  copy->children[2] = left;
  if (copy->kind == SQL_ORDERING)
    sign->text =
        (Text){sign->text.data[0] == '<' ? ">=" : "<=", sign->text.size};
  return copy;
}

bool is_visible(Binder *binder, const Sql *node) {
  if (node->kind == SQL_COLUMN)
    return node->source && node->source->scope == binder->place.scope &&
           !node->source->is_nested && !binder->place.first_visible &&
           node->count > 1;
  if (node->kind == SQL_SUBQUERY ||
      (node->kind == SQL_CALL &&
       (!node->function || node->function->kind != FUNCTION_SCALAR)))
    return false;
  SQL_EACH(child, node) {
    if (!is_visible(binder, child))
      return false;
  }
  return true;
}

static Sql *find_echo(Binder *binder, Random *random) {
  const Source *source = choose_source(binder, random);
  if (!source || binder->place.grouping)
    return nullptr;
  if (source->table->echoes && source->name.data && !random_one_in(random, 5)) {
    const Sql *echo = any_child(source->table->echoes, random);
    if (!sql_is_within(echo, MOST_NODES_COPIED))
      return nullptr;
    Sql *copy = sql_copy(binder->arena, echo);
    if (!binder->place.in_schema)
      qualify(binder, copy, source);
    return copy;
  }
  const Sql *earlier =
      binder->conditions ? any_child(binder->conditions, random) : nullptr;
  return earlier && sql_is_within(earlier, MOST_NODES_COPIED) &&
                 is_visible(binder, earlier)
             ? sql_copy(binder->arena, earlier)
             : nullptr;
}

void bind_echo(Binder *binder, Sql *node) {
  Random random = {node->symbol};
  Sql *copy = find_echo(binder, &random);
  if (copy)
    bind_copy(binder, node, varied(copy, &random));
  else
    bind_instead(binder, node, fresh_column(binder));
}
