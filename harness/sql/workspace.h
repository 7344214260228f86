// A database together with what we know of it: its catalog, and the statements
// that made it.

#ifndef HARNESS_SQL_WORKSPACE_H
#define HARNESS_SQL_WORKSPACE_H

#include "harness/sql/bind/bind.h"

// Zero it before the first use. It keeps its memory from one open to the next.
typedef struct {
  Language *language;
  Database database;
  Arena arena; // of trees and the catalog
  Catalog catalog;
  bool is_stale; // the catalog must be read again
  bool has_savepoint;
  bool may_reverse;           // a pragma may have reversed unordered scans
  bool may_be_case_sensitive; // a pragma may have changed LIKE
  const char *taint;          // why no answer can be trusted any more, or NULL
  GString *history;  // statements that took effect, each followed by a NUL
  uint64_t identity; // a hash of the history
} Workspace;

#define HISTORY_EACH(sql, workspace)                                           \
  for (const char *(sql) = (workspace).history->str;                           \
       (sql) < (workspace).history->str + (workspace).history->len;            \
       (sql) += strlen(sql) + 1)

void workspace_open(Workspace *workspace, Language *language,
                    const Engine *engine, Budget budget);
void workspace_close(Workspace *workspace);
void workspace_free(Workspace *workspace);
// Frees every tree, so that a long script needs little memory.
void workspace_forget(Workspace *workspace);

// Both freeze the statement.
void workspace_bind(Workspace *workspace, Sql *statement);
// False if the statement has no use here.
bool workspace_repair(Workspace *workspace, Sql *statement, uint64_t seed);

// Runs a statement that may change the database. `statement` is its bound
// tree, or NULL.
Answer workspace_apply(Workspace *workspace, Sql *statement, Text sql);

#endif
