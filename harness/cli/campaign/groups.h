// A campaign's reduced findings, grouped by cause. Each group is a folder that
// shows its smallest member and keeps a few more in others/, so that a wrong
// merge loses nothing. No such folder is ever removed or renamed.

#ifndef HARNESS_CLI_CAMPAIGN_GROUPS_H
#define HARNESS_CLI_CAMPAIGN_GROUPS_H

#include "harness/cli/campaign/folder.h"
#include "harness/core/record.h"

typedef struct {
  char *id;
  char *place;        // its folder
  GPtrArray *members; // of Record; the smallest is first
  bool met;           // whether this process has added to it
} Group;

static inline const Record *group_smallest(const Group *group) {
  return group->members->pdata[0];
}

static inline bool group_is_bug(const Group *group) {
  return group_smallest(group)->finding.severity != CRAWLFUZZ_DIFFERENCE;
}

// The folder's groups. This and `groups_add` keep them sorted: bugs before
// differences, and short before long.
GPtrArray *groups_load(const Folder *folder, CrawlfuzzError *error);
// Publishes a copy of the record in the group of its cause, which may be new.
Group *groups_add(GPtrArray *groups, const Folder *folder, const Record *record,
                  CrawlfuzzError *error);

// Whether one of the records has the same cause as `record`.
bool records_explain(GPtrArray *records, const Record *record);

#endif
