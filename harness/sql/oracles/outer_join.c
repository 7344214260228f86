// An outer join gives the rows of the inner join, and those that have no match.

#include "harness/sql/oracles/rewrite.h"

static unsigned variants(const Sql *site) {
  if (!is_outer_core(site) || site->scope->is_aggregate ||
      site->scope->has_windows)
    return 0;
  const Sql *sources = sql_last(sql_child(site, SQL_FROM));
  // A later join that keeps its right side would do so in each part.
  for (size_t i = 2; i < sources->count; i++)
    if (join_keeps_right(sources->children[i]))
      return 0;
  const Sql *join = sql_child(sources, SQL_JOIN);
  return sql_child(join, SQL_ON) &&
         (join_keeps_left(join) || join_keeps_right(join)) &&
         join->children[1]->kind != SQL_FUNCTION_SOURCE;
}

static Sql *part(Arena *arena, Clauses clauses, Sql *join, const char *template,
                 Sql *unmatched) {
  Sql *on = sql_operand(sql_last(join));
  clauses.from = sql_replace(arena, clauses.from, join,
                             sql_text(arena, template, join->children[1], on));
  if (unmatched)
    clauses.where = sql_both(
        arena, clauses.where,
        sql_text(arena, "NOT EXISTS (SELECT 1 FROM $ WHERE $)", unmatched, on));
  return clauses_join(arena, clauses);
}

static void check_union(Check *check, Sql *core, unsigned) {
  Arena *arena = check->arena;
  Clauses clauses = clauses_of(core);
  clauses.distinct = nullptr;
  Sql *sources = sql_last(clauses.from), *join = sources->children[1];
  Sql *parts = part(arena, clauses, join, "JOIN $ ON $", nullptr);
  if (join_keeps_left(join))
    parts = sql_text(
        arena, "$ UNION ALL $", parts,
        part(arena, clauses, join, "LEFT JOIN $ ON 0", join->children[1]));
  if (join_keeps_right(join))
    parts = sql_text(
        arena, "$ UNION ALL $", parts,
        part(arena, clauses, join, "RIGHT JOIN $ ON 0", sql_first(sources)));
  check_queries(check, clauses_join(arena, clauses), parts);
}

const Oracle oracle_outer_join = {
    .about = {"outer-join",
              "an outer join is the inner join and the rows without a match"},
    .odds = 15,
    .variants = variants,
    .check = check_union,
};
