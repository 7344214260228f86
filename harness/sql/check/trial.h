// Tries a reproducer on a fresh database. Nothing is reported unless it fails
// there too, with queries whose answers SQL fixes.

#ifndef HARNESS_SQL_CHECK_TRIAL_H
#define HARNESS_SQL_CHECK_TRIAL_H

#include "harness/sql/workspace.h"

typedef enum {
  STEP_HISTORY, // may fail, as it did at first
  STEP_CHANGE,
  STEP_WRITE, // a change whose outcome must be fixed
  STEP_QUERY, // one of the pair
} StepRole;

typedef struct {
  StepRole role;
  Text sql; // one line
} Step;

typedef struct {
  GArray *steps;
  bool trusts_pair; // it was found sound when it was recorded
  // What came of it, in the workspace's arena.
  const Rows *rows[2];
  const char *doubt; // why there is no verdict, or NULL
  bool fails;
} Trial;

Trial trial_new(void);
void trial_free(Trial *trial);
void trial_add(Trial *trial, Arena *arena, StepRole role, Text sql);
// From a reproducer's text.
void trial_read(Trial *trial, Arena *arena, Text reproducer);
// `workspace` must have just been opened.
void trial_run(Trial *trial, Workspace *workspace);
// As a script for the sqlite3 shell, with the pair's rows as comments.
void trial_write(const Trial *trial, GString *script);

#endif
