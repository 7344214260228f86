#include "harness/cli/campaign/campaign.h"
#include "harness/cli/campaign/corpus.h"
#include "harness/cli/campaign/groups.h"
#include "harness/cli/campaign/process.h"
#include "harness/cli/campaign/releases.h"
#include "harness/cli/campaign/report.h"
#include "harness/cli/campaign/stats.h"
#include "harness/cli/campaign/status.h"
#include "harness/cli/show.h"
#include "harness/core/run.h"

#include <math.h>
#include <unistd.h>

enum { MAX_JOBS = 1024 };

static bool choose_jobs(Campaign *campaign, CrawlfuzzError *error) {
  const Options *options = campaign->options;
  uint64_t jobs =
      options_given(options, "jobs") ? options->jobs : process_core_count();
  campaign->jobs = (unsigned)jobs;
  return (jobs >= 1 && jobs <= MAX_JOBS) ||
         crawlfuzz_fail(error, "--jobs takes a number from 1 to %d", MAX_JOBS);
}

// A fault may have another cause on this build than on the one that showed it.
static void add_present_cause(Campaign *campaign, const Record *known) {
  Job job = record_job(known, campaign->session);
  job.explain = true;
  const Outcome *outcome =
      run_isolated(campaign->session, &job, campaign->options->timeout);
  for (size_t i = 0; i < outcome->finding_count; i++) {
    Record now =
        record_of(campaign->session, &outcome->findings[i], known->path);
    if (!records_explain(campaign->ignored, &now))
      g_ptr_array_add(campaign->ignored, record_copy(&now));
  }
}

static bool load_ignored(Campaign *campaign, CrawlfuzzError *error) {
  GPtrArray *ignored = campaign->ignored = records_new();
  for (char **name = campaign->options->ignore; name && *name; name++) {
    if (!g_file_test(*name, G_FILE_TEST_EXISTS))
      return crawlfuzz_fail(
          error, "there is no %s; give --ignore a campaign or findings", *name);
    if (!records_load(ignored, *name, error))
      return false;
  }
  for (guint i = 0, count = ignored->len; i < count; i++) {
    const Record *known = ignored->pdata[i];
    if (known->finding.severity != CRAWLFUZZ_HANG &&
        !strcmp(known->options.target, campaign->session->target->name))
      add_present_cause(campaign, known);
  }
  return true;
}

static bool load_stats(Campaign *campaign, CrawlfuzzError *error) {
  const Folder *folder = campaign->folder;
  campaign->stats = g_file_test(folder->stats, G_FILE_TEST_EXISTS)
                        ? stats_load(folder, error)
                        : json_object();
  return campaign->stats &&
         stats_expect_target(campaign->stats, folder, campaign->session, error);
}

static bool open_board(Campaign *campaign, CrawlfuzzError *error) {
  // What was common on another library says nothing of this one.
  g_autofree char *board =
      g_build_filename(campaign->folder->work, "board", nullptr);
  if (strcmp(stats_text(campaign->stats, "subject"),
             campaign->session->subject))
    unlink(board);
  campaign->board =
      board_open(campaign->folder->work, campaign->session, error);
  return campaign->board;
}

Campaign *campaign_open(const Options *options, const char *root,
                        CrawlfuzzError *error) {
  g_autoptr(Campaign) campaign = g_new0(Campaign, 1);
  campaign->options = options;
  campaign->started = process_now();
  campaign->folder = folder_new(root);
  if (!choose_jobs(campaign, error) ||
      !(campaign->session = session_open(&options->session, error)) ||
      !(campaign->releases =
            releases_open(campaign->session, options->releases, error)) ||
      !load_ignored(campaign, error) ||
      !folder_claim(campaign->folder, error) || !load_stats(campaign, error) ||
      !(campaign->groups = groups_load(campaign->folder, error)) ||
      !open_board(campaign, error) ||
      !corpus_adopt_grammar(campaign->folder, campaign->session, error))
    return nullptr;
  process_supervise();
  stats_begin(campaign);
  return campaign_save(campaign, error) ? g_steal_pointer(&campaign) : nullptr;
}

void campaign_close(Campaign *campaign) {
  json_decref(campaign->stats);
  json_decref(campaign->counted);
  g_clear_pointer(&campaign->groups, g_ptr_array_unref);
  g_clear_pointer(&campaign->ignored, g_ptr_array_unref);
  g_clear_pointer(&campaign->releases, g_ptr_array_unref);
  g_clear_pointer(&campaign->board, board_close);
  g_clear_pointer(&campaign->session, session_close);
  folder_free(campaign->folder);
  g_free(campaign);
}

double campaign_age(const Campaign *campaign) {
  return process_now() - campaign->started;
}

double campaign_time_left(const Campaign *campaign) {
  return options_given(campaign->options, "time")
             ? campaign->options->time - campaign_age(campaign)
             : INFINITY;
}

bool campaign_wait(Campaign *campaign, double seconds) {
  if (!process_wait(CLAMP(seconds, 0, 0.1)))
    campaign->interrupted = true;
  return !campaign->interrupted;
}

bool campaign_save(Campaign *campaign, CrawlfuzzError *error) {
  stats_update(campaign);
  stats_survey(campaign);
  return stats_save(campaign->stats, campaign->folder->stats, error) &&
         report_write(campaign->folder, campaign->stats, campaign->groups,
                      error);
}

static void print_conclusion(const Campaign *campaign, const Group *smallest) {
  if (smallest) {
    printf("The smallest finding is in %s\n\n", smallest->place);
    show_finding(stdout, &group_smallest(smallest)->finding);
    putchar('\n');
  }
  status_summarise(campaign->stats, stdout);
  printf("Report: %s\n", campaign->folder->report);
}

Status campaign_conclude(Campaign *campaign, CrawlfuzzError *error) {
  if (!campaign_save(campaign, error))
    return STATUS_ERROR;
  const Group *smallest = nullptr;
  for (guint i = 0; !smallest && i < campaign->groups->len; i++) {
    const Group *group = campaign->groups->pdata[i];
    if (group_is_bug(group) &&
        !records_explain(campaign->ignored, group_smallest(group)))
      smallest = group;
  }
  if (campaign->options->json)
    show_json_line(json_incref(campaign->stats));
  else
    print_conclusion(campaign, smallest);
  return smallest ? STATUS_FOUND : STATUS_CLEAN;
}
