// What the files of the determinism analysis share.

#ifndef HARNESS_SQL_DETERMINISM_ANALYSIS_H
#define HARNESS_SQL_DETERMINISM_ANALYSIS_H

#include "harness/sql/determinism/determinism.h"
#include "harness/sql/tree/clauses.h"

typedef struct {
  Workspace *workspace;
  Arena *arena;
  const Sql *statement;
  Determinism result;
  GHashTable *visited; // views and triggers
  bool in_trigger;     // where the data is not yet known, so probes fail
  // Hazards that take two things, anywhere in the statement.
  bool makes_json, reads_json;
  bool collates, compares_rowid_as_text;
} Analysis;

void analysis_flag(Analysis *analysis, const char *hazard);
void analyse(Analysis *analysis, const Sql *node);
void analyse_select(Analysis *analysis, const Sql *select);
void analyse_groups(Analysis *analysis, const Sql *core);
void analyse_aggregate(Analysis *analysis, const Sql *call);
void analyse_window(Analysis *analysis, const Sql *call);
void analyse_comparison(Analysis *analysis, const Sql *node);
void analyse_write(Analysis *analysis, const Sql *write);

// Probes
// ------------------------------------------------------------------------

// A query that gives a `mark` for each row, and keys to group the marks by.
typedef struct {
  Sql *query;
  size_t key_count;
} Marks;

// Conditions on a group of marks.
#define MARKS_DIFFER "min(mark) <> max(mark)"
#define MARKS_TIE "count(*) > 1"
#define MARKS_SET "max(mark)"
#define MARKS_ROUND "count(mark) > 1 AND max(mark)"

// A mark that is equal only for values that nothing can tell apart.
Sql *mark_identity(Analysis *analysis, Sql *values);
// A mark that is set if adding this value can round; NULL for NULL.
Sql *mark_inexact(Analysis *analysis, Sql *value);
// Adds the rows of `clauses`, whose results it replaces. `keys` is a LIST.
void marks_add(Analysis *analysis, Marks *marks, Clauses clauses,
               const Sql *keys, Sql *mark);

// Whether the query can give a row anywhere that `site` is evaluated. Both are
// true when they cannot tell.
bool probe_finds_row(Analysis *analysis, const Sql *site, Sql *query);
bool probe_finds_group(Analysis *analysis, const Sql *site, Marks marks,
                       const char *condition);

// Appends the expressions of a LIST of keys or TERMs, which may be NULL. With a
// `scope`, numbers and aliases stand for its outputs.
void append_keys(Analysis *analysis, Sql *list, const Sql *terms,
                 const Scope *scope);

#endif
