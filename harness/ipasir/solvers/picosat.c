// IPASIR for PicoSAT, which is also the built-in reference.

#include "harness/ipasir/ipasir.h"

#include <picosat/picosat.h>
#include <stdio.h>

const char *ipasir_signature(void) {
  static char signature[32];
  snprintf(signature, sizeof signature, "picosat-%s", picosat_version());
  return signature;
}

void *ipasir_init(void) { return picosat_init(); }

void ipasir_release(void *solver) { picosat_reset(solver); }

void ipasir_add(void *solver, int literal_or_zero) {
  picosat_add(solver, literal_or_zero);
}

void ipasir_assume(void *solver, int literal) {
  picosat_assume(solver, literal);
}

int ipasir_solve(void *solver) { return picosat_sat(solver, -1); }

int ipasir_val(void *solver, int literal) {
  return picosat_deref(solver, literal) * literal;
}

int ipasir_failed(void *solver, int literal) {
  return picosat_failed_assumption(solver, literal);
}

void ipasir_set_terminate(void *solver, void *data, int (*terminate)(void *)) {
  picosat_set_interrupt(solver, data, terminate);
}
