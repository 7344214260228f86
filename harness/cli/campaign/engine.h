// What a campaign needs to know of a fuzzing engine.

#ifndef HARNESS_CLI_CAMPAIGN_ENGINE_H
#define HARNESS_CLI_CAMPAIGN_ENGINE_H

#include "harness/cli/campaign/campaign.h"

// Inputs grow to this many bytes, unless --engine-option says otherwise.
enum { MAX_PATH_SIZE = 8192 };

// One start of one worker.
typedef struct {
  const Campaign *campaign;
  unsigned worker;
  uint32_t seed; // never 0
  uint64_t runs; // after which it exits with 0; UINT64_MAX for no limit
  GPtrArray *arguments;
  char **environment;
} Launch;

// With the environment that every harness of the campaign gets.
Launch launch_new(const Campaign *campaign);
void launch_clear(Launch *launch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Launch, launch_clear)
[[gnu::format(printf, 2, 3)]]
void launch_add(Launch *launch, const char *format, ...);
// Adds the user's --engine-option arguments.
void launch_add_options(Launch *launch);
void launch_set(Launch *launch, const char *name, const char *value);
// Adds the session's harness, whose name ends in `ending`.
bool launch_add_harness(Launch *launch, const char *ending,
                        CrawlfuzzError *error);
bool launch_start(Launch *launch, const char *log, pid_t *pid,
                  CrawlfuzzError *error);
// Fails with the end of the log of a harness that would not run.
bool launch_fail(const char *log, CrawlfuzzError *error);
// The last few lines, or "".
char *launch_read_log(const char *log);
// What follows the label where the text last has it, or 0.
uint64_t engine_last_number(const char *text, const char *label);

typedef struct {
  const char *name;
  // Fills in the command line.
  bool (*prepare)(Launch *launch, CrawlfuzzError *error);
  // The edges, or else features, that the worker has covered; 0 if it has not
  // said yet.
  uint64_t (*coverage)(const Folder *folder, unsigned worker, const char *log);
  // Brings the corpus up to date with what a worker that is not running left.
  bool (*collect)(const Folder *folder, unsigned worker, CrawlfuzzError *error);
} Engine;

extern const Engine engine_libfuzzer, engine_afl;

// Deletes the paths of the corpus that add no coverage to the others'.
bool libfuzzer_minimise(Campaign *campaign, CrawlfuzzError *error);

#endif
