#include "harness/cli/campaign/spool.h"
#include "grammar/path.h"
#include "harness/cli/campaign/corpus.h"
#include "harness/core/files.h"

#include <inttypes.h>
#include <xxhash.h>

static void clear_spooled(void *spooled) { g_free(((Spooled *)spooled)->file); }

GArray *spool_list(const Folder *folder) {
  GArray *spool = g_array_new(false, false, sizeof(Spooled));
  g_array_set_clear_func(spool, clear_spooled);
  g_autoptr(GPtrArray) files = files_list(folder->spool);
  for (guint i = 0; i < files->len; i++) {
    const char *name = strrchr(files->pdata[i], '/') + 1;
    const char *dash = strrchr(name, '-');
    Spooled spooled = {.is_path = g_str_has_suffix(name, ".path")};
    if (!dash || !(spooled.is_path || g_str_has_suffix(name, ".pb")))
      continue;
    spooled.file = g_strdup(files->pdata[i]);
    spooled.rank =
        spooled.is_path ? 0 : g_ascii_strtoull(dash + 1, nullptr, 10);
    g_snprintf(spooled.token.text, sizeof spooled.token.text, "%.*s",
               (int)(dash - name), name);
    g_array_append_val(spool, spooled);
  }
  return spool;
}

bool spool_add(const Folder *folder, const Record *record,
               CrawlfuzzError *error) {
  const CrawlfuzzFinding *finding = &record->finding;
  g_autofree char *file = g_strdup_printf(
      "%s/%s-x%016" PRIx64 ".pb", folder->spool,
      signature_token(finding->oracle, finding->signature).text,
      (uint64_t)XXH64(finding->input.data, finding->input.size, 0));
  return record_save(record, file, error);
}

bool spool_screen(const Campaign *campaign, const Job *job, size_t *found,
                  CrawlfuzzError *error) {
  Session *session = campaign->session;
  const Outcome *outcome =
      run_isolated(session, job, campaign->options->timeout);
  if (outcome->error)
    return crawlfuzz_fail(error, "%s", outcome->error);
  for (size_t i = 0; i < outcome->finding_count; i++, ++*found) {
    Record record = record_of(session, &outcome->findings[i],
                              job->kind == INPUT_PATH ? job->data : (Text){});
    if (!spool_add(campaign->folder, &record, error))
      return false;
  }
  return true;
}

bool spool_screen_file(const Campaign *campaign, const char *file,
                       size_t *found, CrawlfuzzError *error) {
  Job job = {.kind = INPUT_PATH};
  bool screened =
      files_read(file, &job.data, error) &&
      path_check(job.data, campaign->session->grammar, file, error) &&
      spool_screen(campaign, &job, found, error);
  g_free((char *)job.data.data);
  return screened;
}

bool spool_screen_corpus(Campaign *campaign, const char *source,
                         const Folder *owner, CrawlfuzzError *error) {
  g_autoptr(GPtrArray) paths =
      corpus_load(source, owner, campaign->session, error);
  size_t found = 0;
  for (guint i = 0; paths && i < paths->len && campaign_wait(campaign, 0); i++)
    if (!spool_screen(campaign, &(Job){.data = corpus_path(paths, i)}, &found,
                      error))
      return false;
  return paths;
}
