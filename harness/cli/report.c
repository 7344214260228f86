// `crawlfuzz report`: writes a campaign's report again from its folder.

#include "harness/cli/campaign/report.h"
#include "harness/cli/campaign/groups.h"
#include "harness/cli/campaign/stats.h"
#include "harness/cli/show.h"

static Status report(const Options *options, CrawlfuzzError *error) {
  g_autoptr(Folder) folder = folder_new(options->operands[0]);
  json_auto_t *stats = stats_load(folder, error);
  g_autoptr(GPtrArray) groups = stats ? groups_load(folder, error) : nullptr;
  if (!groups || !report_write(folder, stats, groups, error))
    return STATUS_ERROR;
  if (options->json)
    show_json_line(report_data(stats, groups));
  else
    printf("Report: %s\n", folder->report);
  return STATUS_CLEAN;
}

const Command command_report = {
    .name = "report",
    .usage = "DIR",
    .summary = "write a campaign's report again",
    .example =
        "crawlfuzz fuzz --out campaign --runs 1000; crawlfuzz report campaign",
    .run = report,
};
