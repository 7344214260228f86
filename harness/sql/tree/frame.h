// Reading the FRAME of a window.

#ifndef HARNESS_SQL_TREE_FRAME_H
#define HARNESS_SQL_TREE_FRAME_H

#include "harness/sql/tree/tree.h"

typedef enum {
  BOUND_FIRST,
  BOUND_PRECEDING,
  BOUND_CURRENT,
  BOUND_FOLLOWING,
  BOUND_LAST,
} BoundSide;

static inline BoundSide bound_side(const Sql *bound) {
  bool is_unbounded = sql_has_word(bound, "UNBOUNDED");
  if (sql_has_word(bound, "PRECEDING"))
    return is_unbounded ? BOUND_FIRST : BOUND_PRECEDING;
  if (sql_has_word(bound, "FOLLOWING"))
    return is_unbounded ? BOUND_LAST : BOUND_FOLLOWING;
  return BOUND_CURRENT;
}

static inline bool frame_has_offset(const Sql *frame) {
  SQL_EACH(part, frame) {
    if (part->kind == SQL_BOUND && sql_operand(part))
      return true;
  }
  return false;
}

// A part of a bound WINDOW, or of the one that it builds on; else NULL.
static inline Sql *window_part(const Sql *window, SqlKind kind) {
  for (size_t depth = 0; window && depth < 64; depth++) {
    if (sql_child(window, kind))
      return sql_child(window, kind);
    window = window->referent;
  }
  return nullptr;
}

#endif
