// Failures that await reduction. Each is a file, so none is lost if we stop.
// Workers write most of them (harness/core/board.h).

#ifndef HARNESS_CLI_CAMPAIGN_SPOOL_H
#define HARNESS_CLI_CAMPAIGN_SPOOL_H

#include "harness/cli/campaign/campaign.h"
#include "harness/core/record.h"
#include "harness/core/run.h"

typedef struct {
  char *file;
  bool is_path;  // a worker died in it; it has no record or signature yet
  Token token;   // its signature; all paths share one
  uint64_t rank; // how many of that signature workers had met by then, or 0
} Spooled;

GArray *spool_list(const Folder *folder);

// Runs the job in a child and spools what it finds. Adds how many to `found`.
bool spool_screen(const Campaign *campaign, const Job *job, size_t *found,
                  CrawlfuzzError *error);
// The same for the path in a file.
bool spool_screen_file(const Campaign *campaign, const char *file,
                       size_t *found, CrawlfuzzError *error);
// The same for each path that `corpus_load` gives, until interrupted.
bool spool_screen_corpus(Campaign *campaign, const char *source,
                         const Folder *owner, CrawlfuzzError *error);
bool spool_add(const Folder *folder, const Record *record,
               CrawlfuzzError *error);

#endif
