// A campaign's folder while a command works on it. `fuzz`, `triage`, `merge`
// and `gate` differ in how they fill its spool; from there all take one road:
//
//   spool --triage--> reduced records --groups--> findings/ --> report

#ifndef HARNESS_CLI_CAMPAIGN_CAMPAIGN_H
#define HARNESS_CLI_CAMPAIGN_CAMPAIGN_H

#include "harness/cli/campaign/folder.h"
#include "harness/cli/cli.h"
#include "harness/core/board.h"

#include <jansson.h>

typedef struct {
  const Options *options;
  unsigned jobs;
  Session *session;
  Folder *folder;
  Board *board;
  GPtrArray *releases; // of Session
  GPtrArray *ignored;  // of Record
  GPtrArray *groups;   // of Group

  json_t *stats;   // what stats.json holds, earlier runs included
  json_t *counted; // the running counters, as last added to `stats`
  double started;
  bool interrupted;
} Campaign;

// Claims the folder `root` and takes up what earlier runs left in it.
Campaign *campaign_open(const Options *options, const char *root,
                        CrawlfuzzError *error);
void campaign_close(Campaign *campaign);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Campaign, campaign_close)

// Seconds since it was opened.
double campaign_age(const Campaign *campaign);
// The seconds left of --time, which may be infinite.
double campaign_time_left(const Campaign *campaign);
// Sleeps until a child ends, or briefly. Returns false once interrupted.
bool campaign_wait(Campaign *campaign, double seconds);

// Writes stats.json and the report.
bool campaign_save(Campaign *campaign, CrawlfuzzError *error);
// Saves, and prints the smallest finding and where the rest are.
Status campaign_conclude(Campaign *campaign, CrawlfuzzError *error);

#endif
