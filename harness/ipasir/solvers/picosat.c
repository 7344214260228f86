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

void ipasir_release(void *handle) { picosat_reset(handle); }

void ipasir_add(void *handle, int literal_or_zero) {
  picosat_add(handle, literal_or_zero);
}

void ipasir_assume(void *handle, int literal) {
  picosat_assume(handle, literal);
}

int ipasir_solve(void *handle) { return picosat_sat(handle, -1); }

int ipasir_val(void *handle, int literal) {
  return picosat_deref(handle, literal) * literal;
}

int ipasir_failed(void *handle, int literal) {
  return picosat_failed_assumption(handle, literal);
}

void ipasir_set_terminate(void *handle, void *data, int (*terminate)(void *)) {
  picosat_set_interrupt(handle, data, terminate);
}
