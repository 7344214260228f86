// An IPASIR library, as a table of its functions.

#ifndef HARNESS_IPASIR_LIBRARY_H
#define HARNESS_IPASIR_LIBRARY_H

#include "harness/ipasir/ipasir.h"

#include <crawlfuzz.h>

typedef struct {
  typeof(ipasir_init) *init;
  typeof(ipasir_release) *release;
  typeof(ipasir_add) *add;
  typeof(ipasir_assume) *assume;
  typeof(ipasir_solve) *solve;
  typeof(ipasir_val) *val;
  typeof(ipasir_failed) *failed;
  // These may be NULL; the last two only together.
  typeof(ipasir_set_terminate) *set_terminate;
  typeof(incmonk_havoc_init) *havoc_init;
  typeof(incmonk_havoc) *havoc;

  const char *signature;
  // Whether it is given variables by number, not by name.
  bool renumbers;
} SatLibrary;

// Without a file, it is the built-in PicoSAT.
bool sat_library_open(SatLibrary *library, const char *file,
                      CrawlfuzzError *error);

#endif
