// Shuts a SQLite library in: no files, no extensions, a bounded heap, a clock
// that stands still and the same random numbers each time.

#ifndef HARNESS_SQL_ENGINE_SANDBOX_H
#define HARNESS_SQL_ENGINE_SANDBOX_H

#include "harness/sql/engine/engine.h"

void sandbox_install(const Engine *engine);

// How often any library has asked for the time.
uint64_t sandbox_clock_reads(void);

#endif
