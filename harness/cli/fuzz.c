// `crawlfuzz fuzz`: runs the engine's workers, and triage beside them.

#include "harness/cli/campaign/corpus.h"
#include "harness/cli/campaign/stats.h"
#include "harness/cli/campaign/status.h"
#include "harness/cli/campaign/triage.h"
#include "harness/cli/campaign/workers.h"
#include "harness/core/words.h"
#include "mutators/mutator.h"

#include <math.h>

static const Engine *find_engine(const char *name, CrawlfuzzError *error) {
  static const Engine *const engines[] = {&engine_libfuzzer, &engine_afl};
  for (size_t i = 0; i < G_N_ELEMENTS(engines); i++)
    if (!strcmp(name, engines[i]->name))
      return engines[i];
  crawlfuzz_fail(error, "no engine '%s'; give libfuzzer or afl", name);
  return nullptr;
}

static bool check_options(const Options *options, CrawlfuzzError *error) {
  if (!words_contain("tree bytes blind", options->mutation))
    return crawlfuzz_fail(error, "no mutation '%s'; give tree, bytes or blind",
                          options->mutation);
  return !options->seeds || g_file_test(options->seeds, G_FILE_TEST_EXISTS) ||
         crawlfuzz_fail(error,
                        "there is no %s; give --seeds a folder that "
                        "'crawlfuzz import' wrote",
                        options->seeds);
}

static bool add_seeds(const Campaign *campaign, const char *seeds,
                      CrawlfuzzError *error) {
  g_autoptr(GPtrArray) paths =
      corpus_load(seeds, nullptr, campaign->session, error);
  return paths && corpus_add_all(campaign->folder->corpus, paths, error);
}

// The engines need an input that shows coverage and does not crash, and a
// target need not bring any.
static bool add_fresh_paths(const Campaign *campaign, CrawlfuzzError *error) {
  enum { FRESH_PATHS = 16 };
  Mutator *mutator = mutator_new(campaign->session->grammar);
  bool added = true;
  for (uint64_t seed = 0; added && seed < FRESH_PATHS; seed++)
    added = corpus_add(campaign->folder->corpus,
                       mutator_fresh(mutator, MAX_PATH_SIZE, seed), error);
  mutator_free(mutator);
  return added;
}

static bool plant(const Campaign *campaign, CrawlfuzzError *error) {
  const char *own = campaign->options->seeds;
  if (own && !add_seeds(campaign, own, error))
    return false;
  if (stats_number(campaign->stats, "runs") > 0 &&
      stats_number(campaign->stats, "corpus") > 0)
    return true;
  CrawlfuzzError absent;
  g_autofree char *name =
      g_build_filename("corpus", campaign->session->target->name, nullptr);
  g_autofree char *seeds = own ? nullptr : files_beside_program(name, &absent);
  return add_fresh_paths(campaign, error) &&
         (!seeds || add_seeds(campaign, seeds, error));
}

// When things were last written.
typedef struct {
  double measured, reported;
  guint groups;
  StatusLine line;
} Progress;

static bool record_progress(Progress *progress, Campaign *campaign,
                            const Workers *workers, CrawlfuzzError *error) {
  double age = campaign_age(campaign);
  if (age - progress->measured < 1)
    return true;
  progress->measured = age;
  workers_measure(workers);
  stats_update(campaign);
  status_show_fuzzing(&progress->line, campaign);
  if (campaign->groups->len == progress->groups &&
      age - progress->reported < 30)
    return stats_save(campaign->stats, campaign->folder->stats, error);
  progress->reported = age;
  progress->groups = campaign->groups->len;
  return campaign_save(campaign, error);
}

static bool supervise(Campaign *campaign, Workers *workers, Triage *triage,
                      CrawlfuzzError *error) {
  Progress progress = {};
  while (workers_running(workers) && campaign_time_left(campaign) > 0 &&
         campaign_wait(campaign, campaign_time_left(campaign))) {
    for (Ending ending; process_reap(&ending);)
      if (!workers_ended(workers, ending, error) ||
          !triage_ended(triage, ending, error))
        return false;
    if (!triage_tend(triage, error) ||
        !record_progress(&progress, campaign, workers, error))
      return false;
  }
  return true;
}

// A user who bounds only the runs is not watching the clock.
static double seconds_to_wind_up(const Campaign *campaign) {
  if (campaign->interrupted)
    return 2;
  return options_given(campaign->options, "time")
             ? MIN(4 + campaign_age(campaign) / 10, 20)
             : INFINITY;
}

static bool run_campaign(Campaign *campaign, const Engine *engine,
                         CrawlfuzzError *error) {
  g_autoptr(Workers) workers = workers_new(campaign, engine);
  g_autoptr(Triage) triage = triage_new(campaign);
  if (!workers_start(workers, error))
    return false;
  fprintf(stderr, "Fuzzing %s with %u %s worker%s; Ctrl-C ends it.\n",
          campaign->session->subject, campaign->jobs, engine->name,
          WORDS_PLURAL(campaign->jobs));
  bool ran = supervise(campaign, workers, triage, error) &&
             workers_stop(workers, error);
  status_erase();
  double seconds = seconds_to_wind_up(campaign);
  // A second Ctrl-C ends the wind-up.
  campaign->interrupted = false;
  return ran && triage_wind_up(triage, seconds, error);
}

static Status fuzz(const Options *options, CrawlfuzzError *error) {
  const Engine *engine = find_engine(options->engine, error);
  if (!engine || !check_options(options, error))
    return STATUS_ERROR;
  g_autoptr(Campaign) campaign = campaign_open(options, options->out, error);
  if (!campaign)
    return STATUS_ERROR;
  // Each engine counts edges in its own way.
  if (strcmp(stats_text(campaign->stats, "engine"), engine->name))
    stats_set(campaign->stats, "coverage", 0);
  json_object_set_new(campaign->stats, "engine", json_string(engine->name));
  return plant(campaign, error) && run_campaign(campaign, engine, error)
             ? campaign_conclude(campaign, error)
             : STATUS_ERROR;
}

const Command command_fuzz = {
    .name = "fuzz",
    .usage = "--out DIR",
    .summary = "run a campaign, or resume one",
    .example = "crawlfuzz fuzz --out campaign --time 60",
    .run = fuzz,
};
