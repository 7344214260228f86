// AFL++'s workers sync through work/afl. Each starts afresh from the campaign's
// corpus, into which its queue is copied whenever it has stopped.

#include "harness/cli/campaign/corpus.h"
#include "harness/cli/campaign/engine.h"
#include "harness/core/files.h"

#include <inttypes.h>

static char *home_of(const Folder *folder, unsigned worker) {
  return g_strdup_printf("%s/afl/%u", folder->work, worker);
}

static bool add_mutator(Launch *launch, CrawlfuzzError *error) {
  if (!strcmp(launch->campaign->options->mutation, "bytes"))
    return true;
  g_autofree char *mutator =
      files_beside_program("libcrawlfuzz_mutator.so", error);
  // The library holds the grammars of our own targets only.
  const Campaign *campaign = launch->campaign;
  const char *source = campaign->session->target->grammar;
  g_autofree char *grammar =
      g_build_filename(campaign->folder->work, "target.g4", nullptr);
  if (!mutator || !files_write(grammar, (Text){source, strlen(source)}, error))
    return false;
  launch_set(launch, "CRAWLFUZZ_TARGET_GRAMMAR", grammar);
  launch_set(launch, "AFL_CUSTOM_MUTATOR_LIBRARY", mutator);
  launch_set(launch, "AFL_CUSTOM_MUTATOR_ONLY", "1");
  return true;
}

static bool prepare(Launch *launch, CrawlfuzzError *error) {
  // The first three spare the user from tuning the kernel.
  static const char *const switches[] = {
      "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES",
      "AFL_SKIP_CPUFREQ",
      "AFL_NO_AFFINITY",
      "AFL_NO_UI",
      "AFL_FAST_CAL",
      "AFL_SYNC_TIME"};
  for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
    launch_set(launch, switches[i], "1");

  g_autofree char *program = g_find_program_in_path("afl-fuzz");
  if (!program)
    return crawlfuzz_fail(error, "afl-fuzz is not on the PATH; install afl++, "
                                 "or use --engine libfuzzer");
  const Campaign *campaign = launch->campaign;
  launch_add(launch, "%s", program);
  launch_add(launch, "-i%s", campaign->folder->corpus);
  launch_add(launch, "-o%s/afl", campaign->folder->work);
  // The others sync through a main worker, but it never trims.
  bool is_main = campaign->jobs > 1 && !launch->worker;
  launch_add(launch, "-%c%u", is_main ? 'M' : 'S', launch->worker);
  launch_add(launch, "-s%u", launch->seed);
  launch_add(launch, "-G%d", MAX_PATH_SIZE);
  launch_add(launch, "-t%.0f", campaign->options->timeout * 1000);
  if (launch->runs != UINT64_MAX)
    launch_add(launch, "-E%" PRIu64, launch->runs);
  launch_add_options(launch);
  launch_add(launch, "--");
  return add_mutator(launch, error) &&
         launch_add_harness(launch, "_harness", error);
}

// plot_data ends with the count every five seconds, but only after the first
// minute. Until then fuzzer_stats has that of the corpus.
static uint64_t coverage(const Folder *folder, unsigned worker,
                         const char *log) {
  (void)log;
  g_autofree char *home = home_of(folder, worker), *stats = nullptr;
  g_autofree char *plot_file = g_build_filename(home, "plot_data", nullptr);
  g_autofree char *stats_file = g_build_filename(home, "fuzzer_stats", nullptr);
  g_autofree char *plot = launch_read_log(plot_file);
  g_file_get_contents(stats_file, &stats, nullptr, nullptr);
  return MAX(engine_last_number(plot, ","),
             engine_last_number(stats ? stats : "", "edges_found       :"));
}

static bool collect_file(const Folder *folder, const char *file,
                         CrawlfuzzError *error) {
  const char *name = strrchr(file, '/');
  if (strstr(name, ",orig:") || strstr(name, ",sync:"))
    return true;
  Text path;
  bool added =
      files_read(file, &path, error) && corpus_add(folder->corpus, path, error);
  g_free((char *)path.data);
  return added;
}

static bool collect(const Folder *folder, unsigned worker,
                    CrawlfuzzError *error) {
  g_autofree char *home = home_of(folder, worker);
  g_autofree char *queue = g_build_filename(home, "queue", nullptr);
  g_autoptr(GPtrArray) files = files_list(queue);
  for (guint i = 0; i < files->len; i++)
    if (!collect_file(folder, files->pdata[i], error))
      return false;
  files_remove(home);
  return true;
}

const Engine engine_afl = {"afl", prepare, coverage, collect};
