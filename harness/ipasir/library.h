// An IPASIR library, as a table of its functions.

#ifndef HARNESS_IPASIR_LIBRARY_H
#define HARNESS_IPASIR_LIBRARY_H

#include "harness/ipasir/ipasir.h"

#include <crawlfuzz.h>

typedef struct {
  __typeof__(ipasir_init) *init;
  __typeof__(ipasir_release) *release;
  __typeof__(ipasir_add) *add;
  __typeof__(ipasir_assume) *assume;
  __typeof__(ipasir_solve) *solve;
  __typeof__(ipasir_val) *val;
  __typeof__(ipasir_failed) *failed;
  // These may be NULL; the last two only together.
  __typeof__(ipasir_set_terminate) *set_terminate;
  __typeof__(incmonk_havoc_init) *havoc_init;
  __typeof__(incmonk_havoc) *havoc;

  const char *signature;
  // Whether it is given variables by number, not by name.
  bool renumbers;
} SatLibrary;

// Without a file, it is the built-in PicoSAT.
bool sat_library_open(SatLibrary *library, const char *file,
                      CrawlfuzzError *error);

#endif
