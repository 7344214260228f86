// Where things are in a campaign's folder, and who may write to it.

#ifndef HARNESS_CLI_CAMPAIGN_FOLDER_H
#define HARNESS_CLI_CAMPAIGN_FOLDER_H

#include "grammar/arena.h"
#include "harness/core/files.h"

typedef struct {
  const char *root; // absolute
  const char *corpus, *grammar, *findings, *differences;
  const char *stats, *report, *report_data;
  const char *work;  // the board, the engines' own files and their logs
  const char *spool; // failures that await reduction
  const char *aside; // inputs that did not fail again, or that stop an engine
  int lock;
  Arena arena;
} Folder;

// Only works out the names.
Folder *folder_new(const char *root);
void folder_free(Folder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folder, folder_free)

// Fails unless a campaign has run in it.
bool folder_expect_campaign(const Folder *folder, CrawlfuzzError *error);
// Makes the folders, and keeps other campaigns out until it is freed.
bool folder_claim(Folder *folder, CrawlfuzzError *error);
// Moves the file to `aside`.
bool folder_set_aside(const Folder *folder, const char *file,
                      CrawlfuzzError *error);

#endif
