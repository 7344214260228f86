// An expression gives the same when it is hidden from the planner. As a
// function's argument, a condition is computed for every row, and not turned
// into jumps or the bounds of an index.

#include "harness/sql/oracles/rewrite.h"

static Sql *hidden(Arena *arena, Sql *expression) {
  return sql_make(arena, SQL_CALL, "coalesce($, NULL)", expression);
}

static Sql *hide_conditions(Arena *arena, Sql *node, void *context) {
  if (node->kind == SQL_COLUMN || node->kind == SQL_CONFLICT_TARGET)
    return node;
  if (node->kind != SQL_WHERE && node->kind != SQL_ON &&
      node->kind != SQL_HAVING)
    return nullptr;
  Sql *condition = sql_map(arena, sql_operand(node), hide_conditions, context);
  return sql_make(arena, node->kind, "$$", sql_first(node),
                  hidden(arena, condition));
}

Sql *with_conditions_hidden(Arena *arena, Sql *statement) {
  return sql_map(arena, statement, hide_conditions, nullptr);
}

static void hide_all(Check *check, Sql *site, unsigned) {
  Sql *changed = with_conditions_hidden(check->arena, site);
  if (changed != site)
    check_same(check, changed);
}

const Oracle oracle_opaque = {
    .about = {"opaque", "hiding conditions from the planner changes no result"},
    .odds = 10,
    .variants = whole_statement,
    .check = hide_all,
};

static unsigned part(const Sql *site) {
  // Only with its sign is -9223372036854775808 an integer.
  if (site->kind == SQL_LITERAL)
    return sql_context(site)->kind != SQL_UNARY && is_replaceable(site);
  // Like coalesce(), these have no affinity or collation of their own.
  bool is_plain_call =
      site->kind == SQL_CALL && site->function && !site->function->traits;
  return (sql_is_predicate(site) || is_plain_call) && is_replaceable(site);
}

static void hide_part(Check *check, Sql *site, unsigned) {
  check_replacing(check, site,
                  site->kind == SQL_LITERAL
                      ? sql_make(check->arena, SQL_SUBQUERY, "(SELECT $)", site)
                      : hidden(check->arena, site));
}

const Oracle oracle_opaque_part = {
    .about = {"opaque-part",
              "hiding one test, call or constant changes no result"},
    .odds = 10,
    .variants = part,
    .check = hide_part,
};
