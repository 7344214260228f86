// WHERE keeps as many rows as its condition is true for when it stands among
// the results, where nothing optimises it (NoREC).

#include "harness/sql/oracles/conditions.h"
#include "harness/sql/oracles/rewrite.h"

static unsigned variants(const Sql *site) {
  return is_outer_core(site) ? conditions_count(site) : 0;
}

static void check_count(Check *check, Sql *core, unsigned variant) {
  Arena *arena = check->arena;
  Sql *from = sql_child(core, SQL_FROM);
  Sql *condition = conditions_at(arena, core, variant);
  check_queries(check,
                sql_text(arena, "SELECT count(*) $ WHERE $", from, condition),
                sql_text(arena, "SELECT count(CASE WHEN $ THEN 1 END) $",
                         condition, from));
}

const Oracle oracle_norec = {
    .about = {"norec", "WHERE keeps the rows for which its condition is true"},
    .odds = 10,
    .variants = variants,
    .check = check_count,
};
