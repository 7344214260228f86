// A condition made to be true for a chosen row finds that row. The engine
// evaluates the condition on the row, and the row's own values then give the
// planner equalities that hit.

#include "harness/sql/oracles/rewrite.h"

enum { PIVOT_ROWS = 3, MOST_PIVOT_COLUMNS = 3 };

static unsigned variants(const Sql *site) {
  return is_outer_core(site) && sql_child(site, SQL_WHERE) ? PIVOT_ROWS : 0;
}

static Sql *some_columns(Arena *arena, const Scope *scope, unsigned variant) {
  Sql *columns = sql_new_list(arena);
  SCOPE_EACH(source, scope) {
    size_t count = source->table->column_count;
    if (count && columns->count < MOST_PIVOT_COLUMNS)
      sql_append(arena, columns,
                 scope_reference(arena, source,
                                 &source->table->columns[variant % count],
                                 true));
  }
  return columns;
}

static void check_pivot(Check *check, Sql *core, unsigned variant) {
  Arena *arena = check->arena;
  Clauses clauses = clauses_of(core);
  Sql *columns = some_columns(arena, core->scope, variant);
  const Rows *rows = check_rows(
      check,
      with_ctes(check, sql_text(arena, "SELECT NOT #, $$ LIMIT 1 OFFSET $",
                                clauses.where, columns, clauses.from,
                                sql_integer(arena, variant))));
  if (!rows || !rows->first)
    return;
  const Value *values = rows->first->values;
  Sql *condition = values->type == SQLITE_NULL
                       ? sql_make(arena, SQL_IS, "# IS NULL", clauses.where)
                   : values->integer
                       ? sql_make(arena, SQL_NOT, "NOT #", clauses.where)
                       : clauses.where;
  SQL_EACH(column, columns) {
    Sql *literal = literal_of(check, ++values);
    const char *test = values->type == SQLITE_NULL ? "$ IS $" : "$ = $";
    if (literal)
      condition = sql_both(arena, condition,
                           sql_make(arena, SQL_IS, test, column, literal));
  }
  check_queries(
      check,
      sql_text(arena, "SELECT count(*) $ WHERE $", clauses.from, condition),
      sql_text(arena, "SELECT count(CASE WHEN $ THEN 1 END) $", condition,
               clauses.from));
}

const Oracle oracle_pivot = {
    .about = {"pivot", "a condition that is true for a row finds that row"},
    .odds = 6,
    .variants = variants,
    .check = check_pivot,
};
