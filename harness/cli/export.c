// `crawlfuzz export`: writes paths as text, which outlives any grammar. It is
// the inverse of `import`.

#include "harness/cli/campaign/corpus.h"
#include "harness/cli/campaign/stats.h"
#include "harness/core/files.h"
#include "harness/core/run.h"

static GPtrArray *load_paths(const char *name, const Session *session,
                             CrawlfuzzError *error) {
  g_autoptr(Folder) folder = folder_new(name);
  if (!g_file_test(name, G_FILE_TEST_EXISTS)) {
    crawlfuzz_fail(error, "there is no %s; give a campaign or a corpus", name);
    return nullptr;
  }
  if (!g_file_test(folder->stats, G_FILE_TEST_EXISTS))
    return corpus_load(name, nullptr, session, error);
  json_auto_t *stats = stats_load(folder, error);
  return stats && stats_expect_target(stats, folder, session, error)
             ? corpus_load(folder->corpus, folder, session, error)
             : nullptr;
}

static bool export_path(Session *session, Text path, const Options *options,
                        CrawlfuzzError *error) {
  Job job = {.data = path, .without_oracles = true};
  const Outcome *outcome = run_isolated(session, &job, options->timeout);
  if (outcome->error)
    return crawlfuzz_fail(error, "%s", outcome->error);
  const char *endings = session->target->extensions;
  endings = endings ? endings : "txt";
  g_autofree char *name = corpus_name(outcome->echo);
  g_autofree char *file = g_strdup_printf("%s/%s.%.*s", options->out, name,
                                          (int)strcspn(endings, " "), endings);
  return !outcome->echo.size || files_write(file, outcome->echo, error);
}

static bool export_all(Session *session, const Options *options,
                       CrawlfuzzError *error) {
  g_autoptr(GPtrArray) paths = load_paths(options->operands[0], session, error);
  if (!paths || !files_make_folder(options->out, error))
    return false;
  for (guint i = 0; i < paths->len; i++)
    if (!export_path(session, corpus_path(paths, i), options, error))
      return false;
  fprintf(stderr, "Exported %u paths to %s\n", paths->len, options->out);
  return true;
}

static Status export(const Options *options, CrawlfuzzError *error) {
  Session *session = session_open(&options->session, error);
  if (!session)
    return STATUS_ERROR;
  bool exported = export_all(session, options, error);
  session_close(session);
  return exported ? STATUS_CLEAN : STATUS_ERROR;
}

const Command command_export = {
    .name = "export",
    .usage = "DIR --out DIR",
    .summary = "write a corpus as text, which 'import' reads back",
    .example = "crawlfuzz fuzz --out campaign --runs 1000; crawlfuzz export "
               "campaign --out scripts-found",
    .run = export,
};
