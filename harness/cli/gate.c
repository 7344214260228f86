// `crawlfuzz gate`: fails if a build has a fault that is not listed as known.

#include "harness/cli/campaign/groups.h"
#include "harness/cli/campaign/spool.h"
#include "harness/cli/campaign/stats.h"
#include "harness/cli/campaign/triage.h"
#include "harness/cli/show.h"
#include "harness/core/words.h"

static bool screen_finding(Campaign *campaign, const Record *record,
                           const char *name, CrawlfuzzError *error) {
  const char *target = record->options.target;
  if (strcmp(target, campaign->session->target->name))
    return crawlfuzz_fail(error, "%s has findings of %s; give --target %s",
                          name, target, target);
  Job job = record_job(record, campaign->session);
  size_t found = 0;
  return records_explain(campaign->ignored, record) ||
         spool_screen(campaign, &job, &found, error);
}

static bool screen_findings(Campaign *campaign, GPtrArray *records,
                            const char *name, CrawlfuzzError *error) {
  for (guint i = 0; i < records->len && campaign_wait(campaign, 0); i++)
    if (!screen_finding(campaign, records->pdata[i], name, error))
      return false;
  return true;
}

// `name` is a campaign, holds findings, or else holds paths.
static bool screen(Campaign *campaign, const char *name,
                   CrawlfuzzError *error) {
  g_autoptr(Folder) folder = folder_new(name);
  g_autoptr(GPtrArray) records = records_new();
  if (g_file_test(folder->stats, G_FILE_TEST_EXISTS)) {
    json_auto_t *stats = stats_load(folder, error);
    return stats &&
           stats_expect_target(stats, folder, campaign->session, error) &&
           records_load(records, name, error) &&
           screen_findings(campaign, records, name, error) &&
           spool_screen_corpus(campaign, folder->corpus, folder, error);
  }
  if (!g_file_test(name, G_FILE_TEST_EXISTS))
    return crawlfuzz_fail(error,
                          "there is no %s; give a campaign, findings or a "
                          "corpus",
                          name);
  bool is_folder = g_file_test(name, G_FILE_TEST_IS_DIR);
  g_autoptr(GPtrArray) files = files_list(name);
  // No error, since a clean campaign has no findings.
  if (is_folder && !files->len)
    fprintf(stderr, "%s is empty, so it tests nothing.\n", name);
  if ((is_folder || g_str_has_suffix(name, ".pb")) &&
      !records_load(records, name, error))
    return false;
  return records->len ? screen_findings(campaign, records, name, error)
                      : spool_screen_corpus(campaign, name, nullptr, error);
}

// `fleeting` failures showed once, and not again when they were to be reduced.
static Status judge(const Campaign *campaign, double fleeting) {
  json_t *failures = json_array();
  for (guint i = 0; i < campaign->groups->len; i++) {
    const Group *group = campaign->groups->pdata[i];
    if (!group->met || !group_is_bug(group))
      continue;
    json_array_append_new(failures, show_record_json(group_smallest(group)));
    if (!campaign->options->json)
      show_finding(stdout, &group_smallest(group)->finding);
  }
  size_t count = json_array_size(failures);
  if (campaign->options->json)
    show_json_line(json_pack("{sO sI}", "findings", failures, "unconfirmed",
                             (json_int_t)fleeting));
  else
    printf("%s: %zu fault%s not listed as known.\n", campaign->session->subject,
           count, WORDS_PLURAL(count));
  if (fleeting > 0)
    fprintf(stderr,
            "%.0f failure%s showed only once; see work/aside under --out.\n",
            fleeting, WORDS_PLURAL(fleeting));
  json_decref(failures);
  return count || fleeting > 0 ? STATUS_FOUND : STATUS_CLEAN;
}

static Status gate_in(const Options *options, const char *out,
                      CrawlfuzzError *error) {
  g_autoptr(Campaign) campaign = campaign_open(options, out, error);
  if (!campaign)
    return STATUS_ERROR;
  double earlier = stats_number(campaign->stats, "unconfirmed");
  for (char **name = options->operands; *name; name++)
    if (!screen(campaign, *name, error))
      return STATUS_ERROR;
  if (!triage_all(campaign, error) || !campaign_save(campaign, error))
    return STATUS_ERROR;
  if (!campaign->interrupted)
    return judge(campaign,
                 stats_number(campaign->stats, "unconfirmed") - earlier);
  crawlfuzz_fail(error, "interrupted before every input was run");
  return STATUS_ERROR;
}

static Status gate(const Options *options, CrawlfuzzError *error) {
  if (options->out)
    return gate_in(options, options->out, error);
  g_autoptr(GError) failure = nullptr;
  g_autofree char *scratch = g_dir_make_tmp("crawlfuzz-XXXXXX", &failure);
  if (!scratch) {
    crawlfuzz_fail(error, "%s; give --out", failure->message);
    return STATUS_ERROR;
  }
  Status status = gate_in(options, scratch, error);
  files_remove(scratch);
  return status;
}

const Command command_gate = {
    .name = "gate",
    .usage = "DIR...",
    .summary = "replay findings and a corpus; fail on any fault not known",
    .example =
        "crawlfuzz fuzz --out old --runs 1000; crawlfuzz gate old --ignore old",
    .run = gate,
};
