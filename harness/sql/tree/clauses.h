// The clauses of a CORE, to be taken apart and put together differently.

#ifndef HARNESS_SQL_TREE_CLAUSES_H
#define HARNESS_SQL_TREE_CLAUSES_H

#include "harness/sql/tree/tree.h"

// Any but `results` may be NULL.
typedef struct {
  Sql *distinct, *results, *from;
  Sql *where; // the condition, as is `having`
  Sql *keys;  // the LIST of GROUP BY
  Sql *having, *windows;
} Clauses;

Clauses clauses_of(const Sql *core);
Sql *clauses_join(Arena *arena, Clauses clauses);
// `a AND b`, or the one that is not NULL.
Sql *sql_both(Arena *arena, Sql *a, Sql *b);

#endif
