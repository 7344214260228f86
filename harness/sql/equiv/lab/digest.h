// Results as hashes. Equal results always hash alike: so do 1 and 1.0, and
// reals that differ only by rounding.

#ifndef HARNESS_SQL_EQUIV_LAB_DIGEST_H
#define HARNESS_SQL_EQUIV_LAB_DIGEST_H

#include "harness/sql/equiv/problem.h"

#include <sqlite3.h>

typedef struct {
  uint64_t rows;
  uint64_t bag, list;
} Digest;

// Reals are rounded to a grid, and two that are nearly equal can fall on either
// side of one of its lines. They cannot do that on the shifted grid too.
typedef struct {
  Dialect dialect;
  bool is_shifted;
} Rounding;

// Adds the row that the statement stands on.
void digest_add_row(Digest *digest, sqlite3_stmt *statement, Rounding rounding);

#endif
