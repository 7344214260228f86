// A query's rows as sqllogictest's runner spells and sorts them.

#ifndef HARNESS_SQL_PRINT_ROWSORT_H
#define HARNESS_SQL_PRINT_ROWSORT_H

#include "harness/sql/engine/database.h"

typedef struct {
  const char *types; // a letter a column
  Text lines;        // a value on each
  // False if a value is unknown, or a runner would take its line for a gap or a
  // comment.
  bool fits;
} Rowsort;

// `values` go row by row; one with NULL data is unknown.
Rowsort rowsort_values(Arena *arena, const char *types, const Text *values,
                       size_t value_count);

// The same for SQLite's rows, in their arena.
Rowsort rowsort_rows(Database *database, const Rows *rows);

#endif
