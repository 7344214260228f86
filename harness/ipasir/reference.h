// The second solver, for what cannot be checked directly. It is not trusted
// either: its SAT counts only with a model that we have checked.

#ifndef HARNESS_IPASIR_REFERENCE_H
#define HARNESS_IPASIR_REFERENCE_H

#include "harness/ipasir/solver.h"

typedef struct {
  SatLibrary library;
  // Shared with the parent process, which so learns whose crash it has seen.
  volatile bool *flags;

  // The rest is about one trace. The solver is made when first needed.
  const Trace *trace;
  volatile bool *at_work; // one of the flags
  size_t milliseconds;
  SatSolver solver;
  const Call *next;
  int declared;
  bool gave_up;
  bool erred; // by an answer that is none, or by a wrong model
} SatReference;

bool sat_reference_open(SatReference *reference, const char *file,
                        CrawlfuzzError *error);
void sat_reference_close(SatReference *reference);

// Questions between these two come in the order of the trace's solves. The
// watchdog runs meanwhile.
void sat_reference_begin(SatReference *reference, const Trace *trace,
                         size_t milliseconds);
void sat_reference_end(SatReference *reference);

// The answer for the clauses before the solve, under these assumptions. After
// SAT, `solver.model` is the proof.
Answer sat_reference_decide(SatReference *reference, const Call *solve,
                            Literals assumptions);

// Ends a trace that crashed, in this process or its child. Returns whether the
// reference was at work.
bool sat_reference_died(SatReference *reference);

#endif
