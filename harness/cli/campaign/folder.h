// Where things are in a campaign's folder, and who may write to it.

#ifndef HARNESS_CLI_CAMPAIGN_FOLDER_H
#define HARNESS_CLI_CAMPAIGN_FOLDER_H

#include "grammar/arena.h"

#include <glib.h>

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

// The full names of what is in any folder, sorted, hidden ones left out.
GPtrArray *folder_list(const char *name);
// The same for the files below it, at any depth. A file lists itself.
GPtrArray *folder_list_files(const char *name);
bool folder_move(const char *name, const char *place, CrawlfuzzError *error);
// Removes it and all below it, if it is there.
void folder_remove(const char *name);

#endif
