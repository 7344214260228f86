// report.html, one file that needs no network and runs no script, and the same
// data as report.json.

#ifndef HARNESS_CLI_CAMPAIGN_REPORT_H
#define HARNESS_CLI_CAMPAIGN_REPORT_H

#include "harness/cli/campaign/folder.h"

#include <jansson.h>

// {"stats": ..., "findings": [...]}
json_t *report_data(json_t *stats, const GPtrArray *groups);
bool report_write(const Folder *folder, json_t *stats, const GPtrArray *groups,
                  CrawlfuzzError *error);

#endif
