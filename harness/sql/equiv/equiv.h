// Finds small databases that tell queries apart or meet a condition.

#ifndef HARNESS_SQL_EQUIV_EQUIV_H
#define HARNESS_SQL_EQUIV_EQUIV_H

#include "harness/sql/engine/rows.h"
#include "harness/sql/equiv/problem.h"

typedef enum {
  GOAL_DIFFERENCE,  // between two queries
  GOAL_EVEN_SPLIT,  // or else as many groups as it found
  GOAL_MOST_GROUPS, // of queries that agree
  GOAL_WITNESS,     // every result has a row, or the condition holds
} Goal;

// A witness's condition in C. It is given each query's rows.
typedef bool WitnessCondition(const Rows *const *results, size_t count,
                              void *context);

typedef struct {
  Goal goal;
  double seconds;
  uint64_t runs; // the most databases to try, or 0
  uint64_t seed;
  bool without_solver;
  WitnessCondition *condition; // or NULL
  void *context;
} Request;

// A table or a result.
typedef struct {
  const char *name;
  const char **columns;
  size_t width;
  const Rows *rows;
} Grid;

// What a search has done.
typedef struct {
  uint64_t tried;     // databases
  uint64_t compared;  // valid ones on which every query ran
  uint64_t set_aside; // they met the goal, but for `hazard`
  size_t most_rows;   // in a table
  size_t solver_rows; // Z3 found nothing with up to this many in each table
  bool lacked_solver; // Z3 would have been asked, had it been there
  const char *hazard, *failure; // the latest, or NULL
} Searched;

typedef struct {
  Arena arena;
  Searched searched;
  bool is_found;
  // The rest is set only if it is found.
  bool by_solver;
  const char *script; // CREATE and INSERT statements
  Grid *tables, *results;
  size_t table_count, row_count;
  size_t *groups; // by query, numbered from 0; equal for equal results
  size_t group_count;
  bool is_even;
  bool as_lists; // the order of rows counted
} Solution;

// What problems can share: grammars, and what is known of the engine.
typedef struct Equiv Equiv;

Equiv *equiv_new(void);
void equiv_free(Equiv *equiv);

// Free the solution's arena whatever this returns.
bool equiv_solve(Equiv *equiv, const Problem *problem, const Request *request,
                 Solution *solution, Trouble *trouble);

#endif
