// A test gives the same when it is spelled with other operators.

#include "harness/sql/oracles/rewrite.h"

enum { MOST_ITEMS = 8 };

static Sql *negated_if(Arena *arena, const Sql *original, Sql *test) {
  return sql_has_word(original, "NOT") ? sql_make(arena, SQL_NOT, "NOT #", test)
                                       : test;
}

static bool is_vector(const Sql *node) {
  node = sql_unwrapped(node);
  return node->kind == SQL_ROW ||
         (node->kind == SQL_SUBQUERY &&
          sql_child(node, SQL_SELECT)->table->column_count != 1);
}

static Sql *expand_between(Arena *arena, const Sql *node) {
  Sql *value = sql_first(node);
  return negated_if(arena, node,
                    sql_make(arena, SQL_AND, "$ >= $ AND $ <= $", value,
                             node->children[node->count - 3], value,
                             sql_last(node)));
}

// The items of a list have no affinity, and the left side gives the collation.
static Sql *expand_list(Arena *arena, const Sql *node) {
  const Sql *items = sql_list(sql_last(node));
  Sql *any = nullptr;
  if (!items || items->count > MOST_ITEMS || is_vector(sql_first(node)))
    return nullptr;
  SQL_EACH(item, items) {
    if (sql_find(item, SQL_SUBQUERY) || typing_of(item).collation.data)
      return nullptr;
    Sql *test = sql_text(arena, "$ = +($)", sql_first(node), item);
    any = sql_make(arena, SQL_OR, any ? "$ OR $" : "$$", any, test);
  }
  return negated_if(arena, node, any);
}

static bool has_only_scalar_calls(const Sql *node) {
  if (node->kind == SQL_CALL &&
      (!node->function || node->function->kind != FUNCTION_SCALAR))
    return false;
  SQL_EACH(child, node) {
    if (!has_only_scalar_calls(child))
      return false;
  }
  return true;
}

// As a column, the right side would lose an explicit collation's precedence.
static Sql *in_as_exists(Arena *arena, const Sql *node) {
  Sql *subquery = sql_last(node), *select = sql_child(subquery, SQL_SELECT);
  if (!is_condition(node) || sql_has_word(node, "NOT") ||
      sql_find(select, SQL_COLLATE) || !has_only_scalar_calls(sql_first(node)))
    return nullptr;
  Sql *names = sql_new_list(arena);
  for (size_t i = 0; i < select->table->column_count; i++)
    sql_append(arena, names, sql_numbered(arena, "member", i));
  return sql_make(
      arena, SQL_EXISTS,
      "EXISTS (WITH members($) AS $ SELECT 1 FROM members WHERE $ = ($))",
      names, subquery, sql_first(node), names);
}

static Sql *exists_as_count(Arena *arena, const Sql *node) {
  return negated_if(arena, node,
                    sql_make(arena, SQL_ORDERING,
                             "(SELECT count(*) FROM $) > 0", sql_last(node)));
}

static Sql *expand_rows(Arena *arena, const Sql *node) {
  const Sql *left = sql_list(sql_first(node)),
            *right = sql_list(sql_last(node));
  Sql *sign = node->children[1], *result = nullptr;
  Sql *strict = sql_leaf(arena, SQL_WORD, (Text){sign->text.data, 1});
  if (left->count != right->count)
    return nullptr;
  for (size_t i = left->count; i--;) {
    Sql *a = left->children[i], *b = right->children[i];
    if (!result)
      result = sql_make(arena, node->kind, "#$#", a, sign, b);
    else if (node->kind == SQL_ORDERING)
      result = sql_make(arena, SQL_OR, "#$# OR (# = # AND #)", a, strict, b, a,
                        b, result);
    else if (sign->text.data[0] == '=')
      result = sql_make(arena, SQL_AND, "# = # AND #", a, b, result);
    else
      result = sql_make(arena, SQL_OR, "# <> # OR #", a, b, result);
  }
  return result;
}

static Sql *opposite(Arena *arena, const Sql *node) {
  static const char *const signs[][2] = {{"<", ">="}, {"<=", ">"}, {">", "<="},
                                         {">=", "<"}, {"=", "<>"}, {"==", "<>"},
                                         {"<>", "="}, {"!=", "="}};
  size_t i = 0;
  while (!text_equal(node->children[1]->text, text_of(signs[i][0])))
    i++;
  return sql_make(arena, SQL_NOT, "NOT ($$$)", sql_first(node),
                  sql_word(arena, signs[i][1]), sql_last(node));
}

static Sql *rewritten(Arena *arena, const Sql *node) {
  Sql *left = sql_first(node), *right = sql_last(node);
  switch (node->kind) {
  case SQL_BETWEEN:
    return expand_between(arena, node);
  case SQL_IN:
    return right->kind == SQL_SUBQUERY  ? in_as_exists(arena, node)
           : right->kind == SQL_IN_LIST ? expand_list(arena, node)
                                        : nullptr;
  case SQL_EXISTS:
    return exists_as_count(arena, node);
  case SQL_AND:
    return sql_make(arena, SQL_NOT, "NOT (NOT # OR NOT #)", left, right);
  case SQL_OR:
    return sql_make(arena, SQL_NOT, "NOT (NOT # AND NOT #)", left, right);
  case SQL_NULL_TEST:
    return sql_make(arena, SQL_EQUALITY,
                    sql_has_word(node, "ISNULL") ? "typeof($) = 'null'"
                                                 : "typeof($) <> 'null'",
                    left);
  case SQL_EQUALITY:
  case SQL_ORDERING:
    return left->kind == SQL_ROW && right->kind == SQL_ROW
               ? expand_rows(arena, node)
               : opposite(arena, node);
  default:
    return nullptr;
  }
}

// An explicit collation reaches up, and must still find the same way out.
static unsigned variants(const Sql *site) {
  return sql_is_predicate(site) && site->kind != SQL_IS &&
         site->kind != SQL_LIKE && site->kind != SQL_NOT &&
         is_replaceable(site) &&
         (is_condition(site) || !sql_find(site, SQL_COLLATE));
}

static void check_rewritten(Check *check, Sql *site, unsigned) {
  Sql *replacement = rewritten(check->arena, site);
  if (replacement)
    check_replacing(check, site, replacement);
}

const Oracle oracle_algebra = {
    .about = {"algebra", "an equivalent test gives the same result"},
    .odds = 20,
    .variants = variants,
    .check = check_rewritten,
};
