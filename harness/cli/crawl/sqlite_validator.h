// Runs statements on SQLite, in memory. What it rejects leaves no trace, so the
// accepted statements make a script.

#ifndef HARNESS_CLI_CRAWL_SQLITE_VALIDATOR_H
#define HARNESS_CLI_CRAWL_SQLITE_VALIDATOR_H

#include "harness/cli/crawl/validator.h"
#include "harness/sql/subject.h"
#include "harness/sql/workspace.h"

typedef struct {
  Validator validator;
  Grammar *grammar;
  Subject subject;
  Workspace workspace;
  // Else each statement meets an empty database, and has a clean-up.
  bool keeps_state;
  Sql *tree; // the next statement's, bound, if the caller has it
  Arena arena;
} SqliteValidator;

Validator *sqlite_validator_open(const Options *options, CrawlfuzzError *error);
// NULL for another kind of validator.
SqliteValidator *sqlite_validator_of(Validator *validator);
// Empties the database, and gives the lines that did it.
Text sqlite_validator_clear(SqliteValidator *self);

#endif
