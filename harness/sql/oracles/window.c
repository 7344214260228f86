// An aggregate over a frame gives what a subquery over the frame's rows does.
// Plain ranks number the rows, so only the sliding of frames is left out.

#include "harness/sql/oracles/rewrite.h"
#include "harness/sql/tree/frame.h"

static const Sql *window_of(const Sql *call) {
  const Sql *over =
      call->kind == SQL_CALL ? sql_child(call, SQL_OVER) : nullptr;
  return over ? over->referent : nullptr;
}

// Not sum(): it stays real after the last real has left the frame.
static unsigned variants(const Sql *site) {
  const Sql *window = window_of(site),
            *core = window ? sql_ancestor(site, SQL_CORE) : nullptr;
  if (!core || !is_outer_core(core) || core->scope->is_aggregate ||
      !site->function ||
      !g_strv_contains(
          (const char *[]){"count", "min", "max", "total", "avg", nullptr},
          site->function->name))
    return 0;
  const Sql *frame = window_part(window, SQL_FRAME),
            *exclude = sql_child(frame, SQL_EXCLUDE);
  return !frame || sql_has_word(frame, "ROWS") ||
         (!(sql_has_word(frame, "RANGE") && frame_has_offset(frame)) &&
          !sql_has_word(exclude, "CURRENT") && !sql_has_word(exclude, "TIES"));
}

static Sql *limit_of(Arena *arena, const Sql *bound, const char *sign) {
  BoundSide side = bound ? bound_side(bound) : BOUND_CURRENT;
  if (side == BOUND_FIRST || side == BOUND_LAST)
    return nullptr;
  return sql_text(arena,
                  side == BOUND_PRECEDING   ? "AND b.place $ a.place - #"
                  : side == BOUND_FOLLOWING ? "AND b.place $ a.place + #"
                                            : "AND b.place $ a.place",
                  sql_word(arena, sign), sql_operand(bound));
}

static Sql *exclusion(Arena *arena, const Sql *exclude) {
  return sql_word(arena,
                  sql_has_word(exclude, "CURRENT") ? "AND b.place <> a.place"
                  : sql_has_word(exclude, "GROUP") ? "AND b.peer <> a.peer"
                  : sql_has_word(exclude, "TIES")
                      ? "AND (b.peer <> a.peer OR b.place = a.place)"
                      : "");
}

static Sql *numbered_rows(Arena *arena, const Sql *call, Clauses clauses) {
  const Sql *window = window_of(call);
  Sql *partition = window_part(window, SQL_PARTITION_BY);
  Sql *ranking = sql_text(arena, "OVER ($$)", partition,
                          window_part(window, SQL_ORDER_BY));
  bool counts_rows = sql_has_word(window_part(window, SQL_FRAME), "ROWS");
  Sql *argument = sql_operand(sql_list(call));
  Sql *filter = sql_operand(sql_child(sql_child(call, SQL_FILTER), SQL_WHERE));
  clauses.results = sql_text(
      arena,
      "$ AS part, dense_rank() $ AS peer, $$ AS place, $ AS x, $ AS kept",
      partition ? sql_text(arena, "dense_rank() OVER (ORDER BY $)",
                           sql_list(partition))
                : sql_integer(arena, 1),
      ranking, sql_word(arena, counts_rows ? "row_number()" : "dense_rank()"),
      ranking, argument ? argument : sql_integer(arena, 1),
      filter ? filter : sql_integer(arena, 1));
  return clauses_join(arena, clauses);
}

static void check_frame(Check *check, Sql *call, unsigned) {
  Arena *arena = check->arena;
  Clauses clauses = clauses_of(sql_ancestor(call, SQL_CORE));
  clauses.distinct = nullptr;
  clauses.results = call;
  const Sql *frame = window_part(window_of(call), SQL_FRAME);
  const Sql *start = sql_child(frame, SQL_BOUND);
  const Sql *end =
      sql_has_word(frame, "BETWEEN") ? frame->children[4] : nullptr;
  Sql *rows = numbered_rows(arena, call, clauses);
  check_queries(check, clauses_join(arena, clauses),
                sql_text(arena,
                         "SELECT (SELECT $(b.x) FROM ($) AS b WHERE b.part = "
                         "a.part AND b.kept $$$)"
                         " FROM ($) AS a",
                         sql_first(call), rows,
                         start ? limit_of(arena, start, ">=") : nullptr,
                         limit_of(arena, end, "<="),
                         exclusion(arena, sql_child(frame, SQL_EXCLUDE)),
                         rows));
}

const Oracle oracle_window = {
    .about = {"window", "an aggregate over a frame sees just the frame's rows"},
    .odds = 25,
    .variants = variants,
    .check = check_frame,
};
