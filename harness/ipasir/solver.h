// One solver following a trace. It speaks the trace's numbers, not its names.

#ifndef HARNESS_IPASIR_SOLVER_H
#define HARNESS_IPASIR_SOLVER_H

#include "harness/ipasir/library.h"
#include "harness/ipasir/trace.h"

typedef struct {
  const SatLibrary *library;
  const Trace *trace;
  void *handle; // NULL once it has been abandoned
  // By variable: 1, -1, or 0 if either value will do.
  int8_t *model;
} SatSolver;

SatSolver sat_open(const SatLibrary *library, const Trace *trace);
void sat_close(SatSolver *solver);

void sat_add(SatSolver *solver, Literals clause);
void sat_assume(SatSolver *solver, Literals literals);
// False if the time ran out, after which the solver may only be closed.
bool sat_solve(SatSolver *solver, size_t milliseconds, int *answer);
// The literal as this solver's library knows it.
int sat_name(const SatSolver *solver, int literal);

// What is wrong with a model. All is zero if nothing is.
typedef struct {
  int variable; // whose value is neither it, its negation nor 0
  int value;
  int assumption;
  const Call *clause;
} SatFlaw;

// Reads the model into `solver->model`. However the variables without a value
// are set, it must satisfy the assumptions and the clauses before the solve.
bool sat_check_model(SatSolver *solver, const Call *solve, Literals assumptions,
                     SatFlaw *flaw);

static inline bool sat_holds(const int8_t *model, int literal) {
  return model[abs(literal)] == (literal < 0 ? -1 : 1);
}

#endif
