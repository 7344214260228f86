// Ends a solve that takes too long, and keeps the process.

#ifndef HARNESS_IPASIR_WATCHDOG_H
#define HARNESS_IPASIR_WATCHDOG_H

#include "harness/ipasir/library.h"

typedef enum {
  WATCH_ANSWERED,
  WATCH_INTERRUPTED, // it heeded its terminate callback
  WATCH_ABANDONED,   // it did not, and must not be called again
} WatchResult;

// The clock runs between these two. It counts user CPU time.
void watchdog_start(void);
void watchdog_stop(void);

// For ipasir_set_terminate.
int watchdog_is_due(void *unused);

// A limit of 0 milliseconds is none.
WatchResult watchdog_solve(const SatLibrary *library, void *solver,
                           size_t milliseconds, int *answer);

#endif
