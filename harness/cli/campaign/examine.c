#include "harness/cli/campaign/examine.h"
#include "grammar/text.h"
#include "harness/cli/campaign/groups.h"
#include "harness/cli/campaign/releases.h"
#include "harness/cli/campaign/stats.h"
#include "harness/cli/campaign/status.h"
#include "harness/core/files.h"
#include "harness/core/reduce.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// The child's exit status. Sanitizers exit with 1.
enum { CONFIRMED = 0, UNCONFIRMED = 10, FAILED };

static int screen(const Campaign *campaign, const char *file,
                  CrawlfuzzError *error) {
  Job job = {.kind = INPUT_PATH};
  if (!files_read(file, &job.data, error))
    return FAILED;
  const Outcome *outcome =
      run_isolated(campaign->session, &job, campaign->options->timeout);
  if (outcome->error) {
    crawlfuzz_fail(error, "%s", outcome->error);
    return FAILED;
  }
  for (size_t i = 0; i < outcome->finding_count; i++)
    if (!board_add_finding(campaign->board, &outcome->findings[i], job.data,
                           error))
      return FAILED;
  return outcome->finding_count ? CONFIRMED : UNCONFIRMED;
}

// What the oracles no longer find may still show in its reproducer.
static Record *replay(const Campaign *campaign, const Record *record) {
  Job job = record_job(record, campaign->session);
  job.explain = true;
  const Outcome *outcome =
      run_isolated(campaign->session, &job, campaign->options->timeout);
  if (!outcome->finding_count)
    return nullptr;
  Record shown = record_of(campaign->session, outcome->findings, record->path);
  return record_copy(&shown);
}

// The process ends right after this, which frees what it allocates.
static int reduce(const Campaign *campaign, const char *file, double seconds,
                  Text *answer, CrawlfuzzError *error) {
  Reduction how = {
      .limits = {.pieces.seconds = seconds / 2, .trees.seconds = seconds / 2},
      .timeout = campaign->options->timeout};
  const Record *spooled = record_load(file, error);
  if (!spooled)
    return UNCONFIRMED;
  Record *record = reduce_record(campaign->session, spooled, &how, error);
  if (!record && !(record = replay(campaign, spooled)))
    return UNCONFIRMED;
  *answer =
      record_pack(releases_annotate(campaign->releases, record, how.timeout));
  return CONFIRMED;
}

static int examine(const Examiner *examiner, const Campaign *campaign,
                   double seconds) {
  const Spooled *spooled = &examiner->spooled;
  CrawlfuzzError error = {""};
  Text answer = text_of("");
  int verdict = spooled->is_path
                    ? screen(campaign, spooled->file, &error)
                    : reduce(campaign, spooled->file, seconds, &answer, &error);
  if (verdict == FAILED)
    answer = text_of(error.message);
  return write(examiner->answer, answer.data, answer.size) ==
                 (ssize_t)answer.size
             ? verdict
             : FAILED;
}

bool examine_start(Examiner *examiner, const Campaign *campaign,
                   const Spooled *spooled, double seconds,
                   CrawlfuzzError *error) {
  *examiner = (Examiner){.answer = memfd_create("answer", MFD_CLOEXEC),
                         .spooled = *spooled};
  examiner->spooled.file = g_strdup(spooled->file);
  examiner->pid = examiner->answer < 0 ? -1 : process_fork();
  if (!examiner->pid)
    _exit(examine(examiner, campaign, seconds));
  if (examiner->pid > 0)
    return true;
  crawlfuzz_fail(error, "cannot start a reducer: %s", g_strerror(errno));
  examine_clear(examiner);
  return false;
}

static bool publish(Campaign *campaign, const Record *record,
                    CrawlfuzzError *error) {
  stats_count(campaign->stats, "reduced", 1);
  if (records_explain(campaign->ignored, record)) {
    stats_count(campaign->stats, "ignored", 1);
    return true;
  }
  guint known = campaign->groups->len;
  Group *group = groups_add(campaign->groups, campaign->folder, record, error);
  if (!group)
    return false;
  stats_count_member(campaign, group->id);
  if (campaign->groups->len > known)
    status_announce(campaign, group);
  return true;
}

static bool publish_packed(Campaign *campaign, Text packed,
                           CrawlfuzzError *error) {
  Record *record = record_unpack(packed, "a reducer's answer", error);
  bool published = record && publish(campaign, record, error);
  record_free(record);
  return published;
}

bool examine_finish(const Examiner *examiner, Campaign *campaign, Ending ending,
                    CrawlfuzzError *error) {
  if (process_was_stopped(ending))
    return true;
  const Spooled *spooled = &examiner->spooled;
  board_make_room(campaign->board, spooled->token);
  int verdict = WIFEXITED(ending.status) ? WEXITSTATUS(ending.status) : -1;
  if (verdict != CONFIRMED && verdict != FAILED) {
    // Most paths are here only because their worker was stopped.
    stats_count(campaign->stats, "unconfirmed", !spooled->is_path);
    return folder_set_aside(campaign->folder, spooled->file, error);
  }

  g_autoptr(GMappedFile) map =
      g_mapped_file_new_from_fd(examiner->answer, false, nullptr);
  Text answer = {g_mapped_file_get_contents(map),
                 g_mapped_file_get_length(map)};
  if (verdict == FAILED)
    return crawlfuzz_fail(error, "%.*s", TEXT_ARGUMENTS(answer));
  if (!spooled->is_path && !publish_packed(campaign, answer, error))
    return false;
  unlink(spooled->file);
  return true;
}

void examine_clear(Examiner *examiner) {
  close(examiner->answer);
  g_free(examiner->spooled.file);
}
