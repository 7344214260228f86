// WHERE keeps as many rows as its condition is true for when it stands among
// the results, where nothing optimises it (NoREC).

#include "harness/sql/oracles/rewrite.h"

static unsigned variants(const Sql *site) {
  return is_outer_core(site) && sql_child(site, SQL_WHERE);
}

static bool gives_each_row(const Sql *core) {
  return !core->scope->is_aggregate && !sql_child(core, SQL_DISTINCT) &&
         !sql_child(core->parent, SQL_COMPOUND_OPERATOR) &&
         !sql_child(core->parent, SQL_LIMIT);
}

static void check_count(Check *check, Sql *core,
                        unsigned variant G_GNUC_UNUSED) {
  Arena *arena = check->arena;
  Clauses clauses = clauses_of(core);
  Sql *computed = sql_text(arena, "SELECT count(CASE WHEN $ THEN 1 END) $",
                           clauses.where, clauses.from);
  // The query itself has already counted the other side.
  if (gives_each_row(core)) {
    const Rows *rows = check_rows(check, with_ctes(check, computed));
    if (!rows || !rows->first)
      return;
    if ((uint64_t)rows->first->values[0].integer ==
        check->specimen->answer.row_count) {
      check_passed(check, text_of(""));
      return;
    }
  }
  check_queries(
      check,
      sql_text(arena, "SELECT count(*) $ WHERE $", clauses.from, clauses.where),
      computed);
}

const Oracle oracle_norec = {
    .about = {"norec", "WHERE keeps the rows for which its condition is true"},
    .odds = 10,
    .variants = variants,
    .check = check_count,
};
