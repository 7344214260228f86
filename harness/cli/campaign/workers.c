#include "harness/cli/campaign/workers.h"
#include "grammar/random.h"
#include "harness/cli/campaign/stats.h"
#include "harness/core/standby.h"

#include <sys/wait.h>

// So many deaths in a row, with no input begun between them, are no accident.
enum { MAX_FALSE_STARTS = 5 };

typedef struct {
  pid_t pid; // or 0
  char *log;
} Worker;

struct Workers {
  Campaign *campaign;
  const Engine *engine;
  Random seeds;
  uint64_t runs_at_start, runs_at_last_death;
  unsigned false_starts;
  Worker all[];
};

static uint64_t runs_so_far(const Workers *workers) {
  return board_totals(workers->campaign->board).runs;
}

Workers *workers_new(Campaign *campaign, const Engine *engine) {
  Workers *workers =
      g_malloc0(sizeof(Workers) + campaign->jobs * sizeof(Worker));
  workers->campaign = campaign;
  workers->engine = engine;
  workers->runs_at_start = runs_so_far(workers);
  // A resumed campaign must not retrace its steps.
  workers->seeds.state =
      options_given(campaign->options, "seed")
          ? campaign->options->seed + (workers->runs_at_start << 32)
          : g_random_int();
  for (unsigned i = 0; i < campaign->jobs; i++)
    workers->all[i].log =
        g_strdup_printf("%s/worker-%u.log", campaign->folder->work, i);
  return workers;
}

// Of a worker that has ended; or 0.
static pid_t take_standby(const Workers *workers, unsigned number) {
  pid_t standby = board_take_standby(workers->campaign->board, number);
  return process_is_child(standby) ? standby : 0;
}

static void dismiss_standby(const Workers *workers, unsigned number) {
  pid_t standby = take_standby(workers, number);
  if (standby) {
    kill(standby, SIGKILL);
    waitpid(standby, nullptr, 0);
  }
}

static void halt(Workers *workers) {
  for (unsigned i = 0; i < workers->campaign->jobs; i++)
    if (workers->all[i].pid)
      kill(workers->all[i].pid, SIGTERM);
  for (unsigned i = 0; i < workers->campaign->jobs; i++) {
    if (workers->all[i].pid)
      process_stop(workers->all[i].pid);
    workers->all[i].pid = 0;
    dismiss_standby(workers, i);
  }
}

void workers_free(Workers *workers) {
  halt(workers);
  for (unsigned i = 0; i < workers->campaign->jobs; i++)
    g_free(workers->all[i].log);
  g_free(workers);
}

// One worker's part of what is left of --runs.
static uint64_t runs_to_do(const Workers *workers) {
  const Campaign *campaign = workers->campaign;
  if (!options_given(campaign->options, "runs"))
    return UINT64_MAX;
  uint64_t done = runs_so_far(workers) - workers->runs_at_start;
  uint64_t left = campaign->options->runs - MIN(done, campaign->options->runs);
  return left / campaign->jobs + (left % campaign->jobs > 0);
}

static bool start(Workers *workers, unsigned number, uint64_t runs,
                  CrawlfuzzError *error) {
  dismiss_standby(workers, number);
  if (!runs)
    return true;
  g_auto(Launch) launch = launch_new(workers->campaign);
  launch.worker = number;
  launch.runs = runs;
  launch.seed = 1 + random_below(&workers->seeds, INT32_MAX);
  g_autofree char *name = g_strdup_printf("%u", number);
  launch_set(&launch, "CRAWLFUZZ_WORKER", name);
  launch_set(&launch, "CRAWLFUZZ_MUTATION",
             workers->campaign->options->mutation);
  Worker *worker = &workers->all[number];
  return workers->engine->prepare(&launch, error) &&
         launch_start(&launch, worker->log, &worker->pid, error);
}

static bool collect(Workers *workers, unsigned number, CrawlfuzzError *error) {
  Campaign *campaign = workers->campaign;
  return board_rescue(campaign->board, number, error) &&
         workers->engine->collect(campaign->folder, number, error);
}

static bool collect_all(Workers *workers, CrawlfuzzError *error) {
  for (unsigned i = 0; i < workers->campaign->jobs; i++)
    if (!collect(workers, i, error))
      return false;
  return true;
}

bool workers_start(Workers *workers, CrawlfuzzError *error) {
  uint64_t runs = runs_to_do(workers);
  bool started = collect_all(workers, error);
  // An earlier campaign's numbers may since have gone to other processes.
  for (unsigned i = 0; i < workers->campaign->jobs; i++)
    board_take_standby(workers->campaign->board, i);
  for (unsigned i = 0; started && i < workers->campaign->jobs; i++)
    started = start(workers, i, runs, error);
  return started;
}

static bool replace(Workers *workers, unsigned number, CrawlfuzzError *error) {
  uint64_t runs = runs_so_far(workers);
  workers->false_starts =
      runs == workers->runs_at_last_death ? workers->false_starts + 1 : 0;
  workers->runs_at_last_death = runs;
  unsigned patience = MAX_FALSE_STARTS * workers->campaign->jobs;
  if (workers->false_starts > 2 * patience)
    return launch_fail(workers->all[number].log, error);
  stats_count(workers->campaign->stats, "restarts", 1);
  pid_t standby = workers->false_starts <= patience && runs_to_do(workers)
                      ? take_standby(workers, number)
                      : 0;
  if (!standby)
    return start(workers, number, runs_to_do(workers), error);
  workers->all[number].pid = standby;
  kill(standby, STANDBY_WAKE);
  return true;
}

bool workers_ended(Workers *workers, Ending ending, CrawlfuzzError *error) {
  for (unsigned i = 0; i < workers->campaign->jobs; i++) {
    if (workers->all[i].pid != ending.pid)
      continue;
    workers->all[i].pid = 0;
    workers_measure(workers);
    bool is_done =
        !ending.status && options_given(workers->campaign->options, "runs");
    return collect(workers, i, error) &&
           (is_done || replace(workers, i, error));
  }
  return true;
}

bool workers_running(const Workers *workers) {
  for (unsigned i = 0; i < workers->campaign->jobs; i++)
    if (workers->all[i].pid)
      return true;
  return false;
}

void workers_measure(const Workers *workers) {
  Campaign *campaign = workers->campaign;
  uint64_t best = (uint64_t)stats_number(campaign->stats, "coverage");
  for (unsigned i = 0; i < campaign->jobs; i++) {
    uint64_t edges =
        workers->engine->coverage(campaign->folder, i, workers->all[i].log);
    best = MAX(best, edges);
  }
  stats_set(campaign->stats, "coverage", best);
}

bool workers_stop(Workers *workers, CrawlfuzzError *error) {
  halt(workers);
  workers_measure(workers);
  return collect_all(workers, error);
}
