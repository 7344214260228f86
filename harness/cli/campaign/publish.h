// A finding as a folder of files. However we die, and even on a full disk, no
// reader meets half a file or half a new folder.

#ifndef HARNESS_CLI_CAMPAIGN_PUBLISH_H
#define HARNESS_CLI_CAMPAIGN_PUBLISH_H

#include "harness/cli/campaign/folder.h"
#include "harness/core/record.h"

// Makes the folder `place`, or replaces the finding's files in it.
bool publish_record(const Folder *folder, const Record *record,
                    const char *place, CrawlfuzzError *error);
// Completes a replacement that was cut short.
void publish_recover(const char *place);

#endif
