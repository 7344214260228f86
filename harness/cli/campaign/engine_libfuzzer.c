// libFuzzer's workers share the campaign's corpus folder. Each stops at a
// crash, and its standby takes over.

#include "harness/cli/campaign/corpus.h"
#include "harness/cli/campaign/engine.h"
#include "harness/cli/campaign/process.h"
#include "harness/core/files.h"

#include <math.h>
#include <unistd.h>

static char *artifact_of(const Folder *folder, unsigned worker) {
  return g_strdup_printf("%s/artifact-%u", folder->work, worker);
}

static bool start_command(Launch *launch, CrawlfuzzError *error) {
  const Campaign *campaign = launch->campaign;
  if (!launch_add_harness(launch, "_harness_libfuzzer", error))
    return false;
  g_autofree char *artifact = artifact_of(campaign->folder, launch->worker);
  launch_add(launch, "-exact_artifact_path=%s", artifact);
  launch_add(launch, "-report_slow_units=%d", INT_MAX);
  launch_add(launch, "-timeout=%.0f", ceil(campaign->options->timeout));
  launch_add(launch, "-print_funcs=0");
  launch_add(launch, "-detect_leaks=0");
  return true;
}

static bool prepare(Launch *launch, CrawlfuzzError *error) {
  const Campaign *campaign = launch->campaign;
  if (!start_command(launch, error))
    return false;
  launch_set(launch, "CRAWLFUZZ_STANDBY", "1");
  launch_add(launch, "-seed=%u", launch->seed);
  launch_add(launch, "-max_len=%d", MAX_PATH_SIZE);
  // A lone worker looks only for what other machines have put there.
  launch_add(launch, "-reload=%d", campaign->jobs > 1 ? 5 : 60);
  if (launch->runs <= INT_MAX)
    launch_add(launch, "-runs=%d", (int)launch->runs);
  launch_add_options(launch);
  launch_add(launch, "%s", campaign->folder->corpus);
  return true;
}

static uint64_t coverage(const Folder *folder, unsigned worker,
                         const char *log) {
  (void)folder, (void)worker;
  g_autofree char *tail = launch_read_log(log);
  // A stock library has no edges to count, only our own features.
  return engine_last_number(tail, strstr(tail, " cov: ") ? " cov: " : " ft: ");
}

// The board has the input too, and spools it.
static bool collect(const Folder *folder, unsigned worker,
                    CrawlfuzzError *error) {
  g_autofree char *artifact = artifact_of(folder, worker), *path = nullptr;
  size_t size = 0;
  if (!g_file_get_contents(artifact, &path, &size, nullptr))
    return true;
  unlink(artifact);
  return corpus_set_aside(folder, (Text){path, size}, error);
}

const Engine engine_libfuzzer = {"libfuzzer", prepare, coverage, collect};

static bool run_merge(Campaign *campaign, const char *scratch, const char *kept,
                      CrawlfuzzError *error) {
  g_auto(Launch) launch = launch_new(campaign);
  g_autofree char *log = g_build_filename(scratch, "log", nullptr);
  // These runs are no fuzzing, and must not be counted or spooled as such.
  launch_set(&launch, "CRAWLFUZZ_BOARD", scratch);
  if (!start_command(&launch, error))
    return false;
  launch_add(&launch, "-merge=1");
  launch_add(&launch, "%s", kept);
  launch_add(&launch, "%s", campaign->folder->corpus);
  pid_t pid = 0;
  if (!launch_start(&launch, log, &pid, error))
    return false;
  while (campaign_wait(campaign, INFINITY))
    for (Ending ending; process_reap(&ending);)
      if (ending.pid == pid)
        return !ending.status || launch_fail(log, error);
  process_stop(pid);
  return crawlfuzz_fail(error, "interrupted; run the command again to finish");
}

bool libfuzzer_minimise(Campaign *campaign, CrawlfuzzError *error) {
  const Folder *folder = campaign->folder;
  g_autofree char *scratch = g_build_filename(folder->work, "merge", nullptr);
  g_autofree char *kept = g_build_filename(scratch, "kept", nullptr);
  files_remove(scratch);
  if (!files_make_folder(kept, error) ||
      !run_merge(campaign, scratch, kept, error))
    return false;
  // The corpus is whole at every moment: files go only once these are in.
  g_autoptr(GPtrArray) paths =
      corpus_load(kept, folder, campaign->session, error);
  if (!paths || !corpus_add_all(folder->corpus, paths, error))
    return false;
  g_autoptr(GPtrArray) files = files_list_below(folder->corpus);
  for (guint i = 0; i < files->len; i++) {
    g_autofree char *twin =
        g_strconcat(kept, strrchr(files->pdata[i], '/'), nullptr);
    if (!g_file_test(twin, G_FILE_TEST_EXISTS))
      unlink(files->pdata[i]);
  }
  files_remove(scratch);
  return true;
}
