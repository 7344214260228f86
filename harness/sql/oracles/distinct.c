// DISTINCT keeps the same rows as grouping by every result.

#include "harness/sql/oracles/rewrite.h"

static unsigned variants(const Sql *site) {
  return can_spell_results(site) && sql_child(site, SQL_DISTINCT) &&
         !site->scope->is_aggregate && !site->scope->has_windows;
}

static void check_grouped(Check *check, Sql *core, unsigned) {
  Clauses clauses = clauses_of(core);
  clauses.distinct = nullptr;
  clauses.keys = sql_new_list(check->arena);
  while (clauses.keys->count < core->scope->outputs->count)
    sql_append(check->arena, clauses.keys,
               sql_integer(check->arena, clauses.keys->count + 1));
  check_replacing(check, core, clauses_join(check->arena, clauses));
}

const Oracle oracle_distinct = {
    .about = {"distinct", "DISTINCT keeps the rows that GROUP BY does"},
    .odds = 40,
    .variants = variants,
    .check = check_grouped,
};
