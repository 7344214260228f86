// The engine's processes, one a job. One that dies is replaced, and the input
// that it died in is spooled.

#ifndef HARNESS_CLI_CAMPAIGN_WORKERS_H
#define HARNESS_CLI_CAMPAIGN_WORKERS_H

#include "harness/cli/campaign/engine.h"
#include "harness/cli/campaign/process.h"

typedef struct Workers Workers;

Workers *workers_new(Campaign *campaign, const Engine *engine);
// Stops those that still run, without collecting what they leave.
void workers_free(Workers *workers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workers, workers_free)

bool workers_start(Workers *workers, CrawlfuzzError *error);
// Does nothing if the process was not a worker.
bool workers_ended(Workers *workers, Ending ending, CrawlfuzzError *error);
// False once all have done their part of --runs.
bool workers_running(const Workers *workers);
// Raises the statistics' coverage to the best worker's.
void workers_measure(const Workers *workers);
bool workers_stop(Workers *workers, CrawlfuzzError *error);

#endif
