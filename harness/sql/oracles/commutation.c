// A join gives the same rows with its sides swapped, and an inner join's ON can
// move to WHERE.

#include "harness/sql/oracles/rewrite.h"

static bool is_outer(const Sql *join) {
  return join_keeps_left(join) || join_keeps_right(join);
}

static bool can_swap(const Sql *join) {
  SQL_EACH(other, join->parent) {
    if (other->kind == SQL_JOIN &&
        (sql_child(other, SQL_USING) || is_join_of(other, "NATURAL")))
      return false;
  }
  return join == join->parent->children[1] &&
         join->children[1]->kind != SQL_FUNCTION_SOURCE &&
         !(is_join_of(join, "LEFT") && is_join_of(join, "RIGHT"));
}

static bool can_move_on(const Sql *join) {
  const Sql *sources = join->parent;
  for (size_t i = sql_position(sources, join); i < sources->count; i++)
    if (join_keeps_right(sources->children[i]))
      return false;
  return !is_outer(join) && sql_child(join, SQL_ON);
}

static unsigned variants(const Sql *site) {
  return site->kind == SQL_JOIN && site->parent->parent->kind == SQL_FROM &&
                 can_spell_results(site->parent->parent->parent)
             ? (unsigned)can_swap(site) + can_move_on(site)
             : 0;
}

static Sql *swapped(Arena *arena, const Sql *join) {
  const Sql *sources = join->parent;
  const char *sign = is_join_of(join, "LEFT")    ? "RIGHT JOIN"
                     : is_join_of(join, "RIGHT") ? "LEFT JOIN"
                     : is_join_of(join, "FULL")  ? "FULL JOIN"
                                                 : "CROSS JOIN";
  return sql_text(
      arena, "FROM $$$$$", join->children[1], sql_word(arena, sign),
      sql_first(sources), sql_child(join, SQL_ON),
      sql_node(arena, SQL_SOURCES, sources->children + 2, sources->count - 2));
}

static void check_commuted(Check *check, Sql *join, unsigned variant) {
  Arena *arena = check->arena;
  Sql *from = join->parent->parent, *core = from->parent;
  Clauses clauses = clauses_of(core);
  if (!variant && can_swap(join)) {
    clauses.results = spelled_results(arena, core);
    clauses.from = swapped(arena, join);
  } else {
    clauses.from = sql_replace(arena, from, sql_last(join), nullptr);
    clauses.where = sql_both(arena, sql_operand(sql_last(join)), clauses.where);
  }
  check_replacing(check, core, clauses_join(arena, clauses));
}

const Oracle oracle_commutation = {
    .about = {"commutation", "a join gives the same rows either way round"},
    .odds = 20,
    .variants = variants,
    .check = check_commuted,
};
