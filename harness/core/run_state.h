// What a run holds. Only the core looks inside.

#ifndef HARNESS_CORE_RUN_STATE_H
#define HARNESS_CORE_RUN_STATE_H

#include "grammar/walk.h"
#include "harness/core/run.h"

#include <glib.h>

struct CrawlfuzzRun {
  Listener collector; // keeps what it hears for the outcome
  GArray *findings, *notes;
  GString *echo, *steps;
  Outcome outcome;

  const Session *session;
  Walker *walker;
  Arena arena;

  Job job;
  uint64_t oracles;
  Text frames;       // those not yet walked
  const Node *frame; // the latest
  uint64_t setbacks; // statements that had failed or been skipped before it
};

CrawlfuzzRun *run_new(const Session *session);
void run_free(CrawlfuzzRun *run);

// Between these two, the public calls add to the job's outcome.
void run_begin(CrawlfuzzRun *run, const Job *job);
const Outcome *run_end(CrawlfuzzRun *run);

#endif
