// What the engines' entry points share: a session set up from the environment,
// which aborts at a finding or, as a campaign's worker, spools it.

#ifndef HARNESS_CORE_HARNESS_H
#define HARNESS_CORE_HARNESS_H

#include "harness/core/board.h"
#include "harness/core/run.h"
#include "harness/core/standby.h"
#include "harness/core/tracker.h"

#include <glib.h>

typedef struct {
  Listener listener;
  Session *session;
  uint8_t *features; // the engine's FEATURE_SLOTS counters
  Board *board;      // or NULL
  Standby *standby;  // or NULL
  Tracker *tracker;  // or NULL
  GHashTable *known;
  bool reads_files; // inputs are users' files, not paths: CRAWLFUZZ_FILES
} Harness;

// Both exit with status 2 if they cannot do their job.
void harness_open(Harness *harness, uint8_t *features);
void harness_run(Harness *harness, CrawlfuzzText input);

// From now on, notes what each frame does, for a mutator in this process.
Leads *harness_track(Harness *harness, const uint8_t *edges, size_t edge_count);

// Prints the message and exits with status 2.
[[noreturn]] void harness_quit(const CrawlfuzzError *error);

#endif
