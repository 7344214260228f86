// The IPASIR interface, and Incremental Monkey's two hooks.

#ifndef HARNESS_IPASIR_IPASIR_H
#define HARNESS_IPASIR_IPASIR_H

#include <stdint.h>

const char *ipasir_signature(void);
void *ipasir_init(void);
void ipasir_release(void *handle);
void ipasir_add(void *handle, int literal_or_zero);
void ipasir_assume(void *handle, int literal);
int ipasir_solve(void *handle);
int ipasir_val(void *handle, int literal);
int ipasir_failed(void *handle, int literal);
void ipasir_set_terminate(void *handle, void *data, int (*terminate)(void *));

void incmonk_havoc_init(uint64_t seed);
void incmonk_havoc(void *handle, uint64_t seed);

#endif
