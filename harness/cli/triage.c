// `crawlfuzz triage`: turns what a bare engine left into reduced findings.

#include "harness/cli/campaign/triage.h"
#include "harness/cli/campaign/spool.h"

static bool has(const char *folder, const char *name) {
  g_autofree char *entry = g_build_filename(folder, name, nullptr);
  return g_file_test(entry, G_FILE_TEST_EXISTS);
}

// Of an AFL++ instance, only crashes/ and hangs/ hold failures; resuming adds a
// date to their names. libFuzzer's artifacts may be called anything.
static bool may_fail(const char *file) {
  g_autofree char *folder = g_path_get_dirname(file);
  g_autofree char *parent = g_path_get_dirname(folder);
  const char *name = strrchr(folder, '/');
  if (has(parent, "fuzzer_stats"))
    return strstr(file + strlen(folder), "README") == nullptr &&
           (g_str_has_prefix(name, "/crashes") ||
            g_str_has_prefix(name, "/hangs"));
  return !has(folder, "fuzzer_stats");
}

static bool screen_folder(Campaign *campaign, const char *source,
                          CrawlfuzzError *error) {
  g_autoptr(GPtrArray) files = files_list_below(source);
  g_autofree char *own = g_strconcat(campaign->folder->root, "/", nullptr);
  size_t inputs = 0, failing = 0;
  for (guint i = 0; i < files->len && campaign_wait(campaign, 0); i++) {
    const char *file = files->pdata[i];
    size_t found = 0;
    if (g_str_has_prefix(file, own) || !may_fail(file))
      continue;
    if (!spool_screen_file(campaign, file, &found, error))
      return false;
    inputs++;
    failing += found > 0;
  }
  if (inputs)
    fprintf(stderr, "%zu of %zu inputs fail on %s.%s\n", failing, inputs,
            campaign->session->subject,
            failing ? "" : " Give the --lib and --target that were fuzzed.");
  return true;
}

static Status triage(const Options *options, CrawlfuzzError *error) {
  g_autoptr(Folder) source = folder_new(options->operands[0]);
  if (!g_file_test(source->root, G_FILE_TEST_EXISTS)) {
    crawlfuzz_fail(error,
                   "there is no %s; give libFuzzer's artifact folder or "
                   "afl-fuzz's -o folder",
                   options->operands[0]);
    return STATUS_ERROR;
  }
  g_autoptr(Folder) out = folder_new(options->out);
  if (strcmp(source->root, out->root) && has(source->root, "work/spool")) {
    crawlfuzz_fail(error,
                   "%s is a campaign; give it as --out too, or use "
                   "'crawlfuzz merge'",
                   source->root);
    return STATUS_ERROR;
  }
  g_autoptr(Campaign) campaign = campaign_open(options, options->out, error);
  return campaign && screen_folder(campaign, source->root, error) &&
                 triage_all(campaign, error)
             ? campaign_conclude(campaign, error)
             : STATUS_ERROR;
}

const Command command_triage = {
    .name = "triage",
    .usage = "DIR --out DIR",
    .summary = "reduce and group what libFuzzer or AFL++ found",
    .example = "mkdir -p artifacts && crawlfuzz triage artifacts --out triaged",
    .run = triage,
};
