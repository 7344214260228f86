// `crawlfuzz merge`: joins campaigns, such as those of several machines.

#include "harness/cli/campaign/corpus.h"
#include "harness/cli/campaign/engine.h"
#include "harness/cli/campaign/groups.h"
#include "harness/cli/campaign/spool.h"
#include "harness/cli/campaign/stats.h"

static bool merge_findings(Campaign *campaign, const Folder *source,
                           CrawlfuzzError *error) {
  g_autoptr(GPtrArray) groups = groups_load(source, error);
  for (guint i = 0; groups && i < groups->len; i++) {
    const GPtrArray *members = ((Group *)groups->pdata[i])->members;
    for (guint j = 0; j < members->len; j++)
      if (!groups_add(campaign->groups, campaign->folder, members->pdata[j],
                      error))
        return false;
  }
  return groups;
}

// What the source has not reduced yet waits for a later run here.
static bool merge_spooled(Campaign *campaign, const Folder *source,
                          const Spooled *spooled, CrawlfuzzError *error) {
  if (spooled->is_path)
    return spool_screen_corpus(campaign, spooled->file, source, error);
  Record *record = record_load(spooled->file, error);
  bool merged = record && spool_add(campaign->folder, record, error);
  record_free(record);
  return merged;
}

static bool merge_campaign(Campaign *campaign, const char *name,
                           CrawlfuzzError *error) {
  g_autoptr(Folder) source = folder_new(name);
  if (!strcmp(source->root, campaign->folder->root))
    return true;
  json_auto_t *stats = stats_load(source, error);
  if (!stats || !stats_expect_target(stats, source, campaign->session, error) ||
      !merge_findings(campaign, source, error))
    return false;
  g_autoptr(GArray) spool = spool_list(source);
  for (guint i = 0; i < spool->len; i++)
    if (!merge_spooled(campaign, source, &g_array_index(spool, Spooled, i),
                       error))
      return false;
  g_autoptr(GPtrArray) paths =
      corpus_load(source->corpus, source, campaign->session, error);
  if (!paths || !corpus_add_all(campaign->folder->corpus, paths, error))
    return false;
  stats_merge(campaign->stats, stats, source->root);
  return true;
}

static Status merge(const Options *options, CrawlfuzzError *error) {
  for (char **name = options->operands; *name; name++) {
    g_autoptr(Folder) source = folder_new(*name);
    if (!folder_expect_campaign(source, error))
      return STATUS_ERROR;
  }
  g_autoptr(Campaign) campaign = campaign_open(options, options->out, error);
  if (!campaign)
    return STATUS_ERROR;
  for (char **name = options->operands; *name; name++)
    if (!merge_campaign(campaign, *name, error))
      return STATUS_ERROR;
  g_autoptr(GPtrArray) all = files_list(campaign->folder->corpus);
  if (!libfuzzer_minimise(campaign, error))
    return STATUS_ERROR;
  g_autoptr(GPtrArray) kept = files_list(campaign->folder->corpus);
  fprintf(stderr, "The corpus keeps %u of %u paths.\n", kept->len, all->len);
  return campaign_conclude(campaign, error);
}

const Command command_merge = {
    .name = "merge",
    .usage = "DIR... --out DIR",
    .summary =
        "join campaigns, minimising the corpus and grouping the findings",
    .example = "for name in a b; do crawlfuzz fuzz --out $name --runs 1000; "
               "done; crawlfuzz merge a b --out both",
    .run = merge,
};
