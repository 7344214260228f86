// The IPASIR interface, and Incremental Monkey's two hooks.

#ifndef HARNESS_IPASIR_IPASIR_H
#define HARNESS_IPASIR_IPASIR_H

#include <stdint.h>

const char *ipasir_signature(void);
void *ipasir_init(void);
void ipasir_release(void *solver);
void ipasir_add(void *solver, int literal_or_zero);
void ipasir_assume(void *solver, int literal);
int ipasir_solve(void *solver);
int ipasir_val(void *solver, int literal);
int ipasir_failed(void *solver, int literal);
void ipasir_set_terminate(void *solver, void *data, int (*terminate)(void *));

void incmonk_havoc_init(uint64_t seed);
void incmonk_havoc(void *solver, uint64_t seed);

#endif
