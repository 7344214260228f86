// A trace as a regression test, in what C and C++ have in common.

#ifndef HARNESS_IPASIR_PRINT_C_H
#define HARNESS_IPASIR_PRINT_C_H

#include "harness/ipasir/judge.h"

typedef struct {
  const char *function;
  // If given, it supplies the answers and which assumptions must fail.
  SatReference *reference;
  size_t milliseconds;
  // If there are witnesses: a fault, and the index of the call that showed it.
  SatOracle oracle;
  size_t faulty_solve;
  Literals witnesses;
  // Whether the last solve should ask all that the oracles would have.
  bool crashed;
} SatTest;

GString *trace_as_c(const Trace *trace, const SatTest *test);

#endif
