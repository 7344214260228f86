// Asks Z3 for what the search is unlikely to hit: exact numbers, and text that
// matches several patterns at once.

#ifndef HARNESS_SQL_EQUIV_SOLVER_SOLVER_H
#define HARNESS_SQL_EQUIV_SOLVER_SOLVER_H

#include "harness/sql/equiv/search/search.h"

// Gives each model to the search, which runs it on SQLite like any other
// candidate. Returns whether one met the goal before the lab's deadline.
#ifdef Z3_LIBRARY
bool solver_try(Search *search);
#else
static inline bool solver_try(Search *search) {
  search->searched.lacked_solver = true;
  return false;
}
#endif

#endif
