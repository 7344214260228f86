// Whether SQL fixes a statement's outcome on the data at hand. Each hazard that
// the statement has is put to the database as a probe: with no ties, or one
// candidate value, it does not count.

#ifndef HARNESS_SQL_DETERMINISM_DETERMINISM_H
#define HARNESS_SQL_DETERMINISM_DETERMINISM_H

#include "harness/sql/workspace.h"

typedef struct {
  const char *hazard; // why the outcome is open, or NULL
  // The rows are fixed only up to values that compare as equal, such as 1 and
  // 1.0 under DISTINCT.
  bool is_loose;
} Determinism;

// For a bound and frozen query or write, before it runs.
Determinism determinism_of(Workspace *workspace, const Sql *statement);

#endif
