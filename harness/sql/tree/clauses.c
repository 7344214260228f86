#include "harness/sql/tree/clauses.h"

Clauses clauses_of(const Sql *core) {
  return (Clauses){.distinct = sql_child(core, SQL_DISTINCT),
                   .results = sql_list(core),
                   .from = sql_child(core, SQL_FROM),
                   .where = sql_operand(sql_child(core, SQL_WHERE)),
                   .keys = sql_list(sql_child(core, SQL_GROUP_BY)),
                   .having = sql_operand(sql_child(core, SQL_HAVING)),
                   .windows = sql_child(core, SQL_WINDOW_CLAUSE)};
}

static Sql *clause(Arena *arena, SqlKind kind, const char *template,
                   Sql *body) {
  return body ? sql_make(arena, kind, template, body) : nullptr;
}

Sql *clauses_join(Arena *arena, Clauses clauses) {
  return sql_make(
      arena, SQL_CORE, "SELECT $$$$$$$", clauses.distinct, clauses.results,
      clauses.from, clause(arena, SQL_WHERE, "WHERE $", clauses.where),
      clause(arena, SQL_GROUP_BY, "GROUP BY $", clauses.keys),
      clause(arena, SQL_HAVING, "HAVING $", clauses.having), clauses.windows);
}

Sql *sql_both(Arena *arena, Sql *a, Sql *b) {
  if (!a || !b)
    return a ? a : b;
  return sql_make(arena, SQL_AND, "# AND #", a, b);
}
