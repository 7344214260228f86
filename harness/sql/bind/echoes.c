// Expressions that repeat one of the schema or the query, exactly or nearly, so
// that tests match indexes and each other.

#include "harness/sql/bind/binder.h"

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

// NULL if it is too large.
static Sql *copy_from_schema(Binder *binder, const Sql *expression,
                             const Source *source) {
  if (!sql_is_within(expression, MOST_NODES_COPIED))
    return nullptr;
  Sql *copy = sql_copy(binder->arena, expression);
  if (!binder->place.in_schema)
    qualify(binder, copy, source);
  return copy;
}

static bool is_comparison(const Sql *node) {
  return node->kind == SQL_EQUALITY || node->kind == SQL_ORDERING;
}

static void change_sign(Sql *comparison, Random *random) {
  static const char *const signs[] = {"=", "<>", "<", "<=", ">", ">="};
  uint32_t choice = random_below(random, G_N_ELEMENTS(signs));
  comparison->kind = choice < 2 ? SQL_EQUALITY : SQL_ORDERING;
  comparison->children[1]->text = text_of(signs[choice]);
}

static void mirror(Sql *comparison) {
  Sql *left = sql_first(comparison), *sign = comparison->children[1];
  comparison->children[0] = comparison->children[2];
  comparison->children[2] = left;
  if (comparison->kind == SQL_ORDERING)
    sign->text =
        (Text){sign->text.data[0] == '<' ? ">=" : "<=", sign->text.size};
}

// Nearly the same: what a planner might mistake for the expression.
static Sql *varied(Sql *copy, Random *random) {
  if (random_one_in(random, 8) && sql_operand(copy) && copy->kind != SQL_CASE &&
      sql_unwrapped(sql_operand(copy))->kind != SQL_ROW)
    return sql_operand(copy);
  if (is_comparison(copy) && random_one_in(random, 3))
    change_sign(copy, random);
  if (is_comparison(copy) && random_below(random, 5) < 2)
    mirror(copy);
  return copy;
}

// Whether a bound expression could be copied to the current place.
static bool is_visible(Binder *binder, const Sql *node) {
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

const Sql *recent_test(Binder *binder, Random *random) {
  const Sql *tests = binder->conditions;
  for (size_t i = tests ? tests->count : 0; i--;) {
    const Sql *test = tests->children[i];
    if (sql_is_within(test, MOST_NODES_COPIED) && is_visible(binder, test) &&
        (!i || test->kind < SQL_NOT || random_one_in(random, 3)))
      return test;
  }
  return nullptr;
}

static Sql *find_again(Binder *binder, Random *random) {
  const Sql *test = recent_test(binder, random);
  return test ? sql_copy(binder->arena, test) : nullptr;
}

static Sql *find_echo(Binder *binder, Random *random) {
  const Source *source = choose_source(binder, random);
  if (!source || !source->table->echoes || !source->name.data ||
      random_one_in(random, 5))
    return find_again(binder, random);
  return copy_from_schema(binder, any_child(source->table->echoes, random),
                          source);
}

void bind_echo(Binder *binder, Sql *node) {
  Random random = {node->symbol};
  Sql *copy = binder->place.grouping   ? nullptr
              : node->kind == SQL_ECHO ? find_echo(binder, &random)
                                       : find_again(binder, &random);
  if (copy)
    bind_copy(binder, node, varied(copy, &random));
  else
    bind_instead(binder, node, fresh_column(binder));
}

// Draws among keys in one pass. Any test can meet a key of one term by chance.
static bool takes_over(const Sql *terms, uint32_t *weights, Random *random) {
  uint32_t weight = terms->count > 1 ? 5 : 1;
  return random_below(random, *weights += weight) < weight;
}

static KeyCursor choose_key(Binder *binder, Random *random) {
  KeyCursor cursor = {.source = choose_source(binder, random)};
  if (!cursor.source || !cursor.source->name.data)
    return cursor;
  uint32_t weights = 0;
  for (const Key *key = cursor.source->table->keys; key; key = key->next)
    if (takes_over(key->terms, &weights, random))
      cursor.terms = key->terms;
  CATALOG_EACH(index, binder->catalog, SQL_CREATE_INDEX) {
    if (index->table == cursor.source->table &&
        takes_over(sql_list(index->definition), &weights, random))
      cursor.terms = sql_list(index->definition);
  }
  // Without a test of the first term, only a skip-scan can use the others.
  cursor.next =
      cursor.terms && cursor.terms->count > 1 && random_one_in(random, 4);
  return cursor;
}

static bool can_go_on(const Binder *binder, KeyCursor key) {
  return key.terms && key.next < key.terms->count &&
         key.source->scope == binder->place.scope &&
         !binder->place.first_visible;
}

void bind_key(Binder *binder, Sql *node) {
  Random random = {node->symbol};
  KeyCursor *key = &binder->key;
  if (!can_go_on(binder, *key))
    *key = choose_key(binder, &random);
  Sql *copy = key->terms && !binder->place.grouping
                  ? copy_from_schema(
                        binder, sql_operand(key->terms->children[key->next++]),
                        key->source)
                  : nullptr;
  if (!copy) {
    bind_instead(binder, node, fresh_column(binder));
    return;
  }
  bind_copy(binder, node, copy);
  const Sql *column = sql_find(node, SQL_COLUMN);
  if (column && column->source)
    binder->last_column = column->column;
}

void bind_follow_up(Binder *binder, Sql *node) {
  binder->repeats_column = true;
  bind_instead(binder, node, sql_first(node));
  binder->repeats_column = false;
}
