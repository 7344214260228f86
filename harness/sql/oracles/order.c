// ORDER BY puts the same rows first whether an index gives the order or a sort
// does. The other oracles compare bags, and would not notice.

#include "harness/sql/oracles/rewrite.h"

enum { LIMITS_TRIED = 3 };

static unsigned variants(const Sql *site) {
  return site->kind == SQL_ORDER_BY && !site->parent->parent &&
                 site->parent->kind == SQL_SELECT &&
                 is_outer_core(select_first_arm(site->parent)) &&
                 !sql_child(site->parent, SQL_COMPOUND_OPERATOR)
             ? LIMITS_TRIED
             : 0;
}

static void check_first_rows(Check *check, Sql *order, unsigned variant) {
  Arena *arena = check->arena;
  Sql *core = select_first_arm(check->specimen->tree),
      *terms = sql_new_list(arena);
  SQL_EACH(term, sql_list(order)) {
    Sql *key = scope_term(arena, core->scope, sql_first(term));
    // A constant orders nothing, and could be taken for a result's number.
    if (sql_stripped(key)->kind != SQL_LITERAL)
      sql_append(arena, terms,
                 sql_replace(arena, term, sql_first(term),
                             sql_text(arena, "+#", key)));
  }
  Sql *count = sql_integer(arena, variant + 1);
  if (terms->count)
    check_queries(check, sql_text(arena, "$$ LIMIT $", core, order, count),
                  sql_text(arena, "$ ORDER BY $ LIMIT $", core, terms, count));
}

const Oracle oracle_order = {
    .about = {"order", "ORDER BY puts the same rows first under any plan"},
    .odds = 40,
    .variants = variants,
    .check = check_first_rows,
};
