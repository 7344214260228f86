// Decides which oracles look at which statement, and when.

#ifndef HARNESS_SQL_CHECK_SCHEDULE_H
#define HARNESS_SQL_CHECK_SCHEDULE_H

#include "harness/sql/check/check.h"

enum { MOST_WAITING = 128 };

// A sample depends only on the text of the statements, so it repeats.
typedef enum { EFFORT_SAMPLE, EFFORT_THOROUGH } Effort;

// Zero it before the first use. It keeps its memory from one input to the next.
typedef struct {
  Check check;
  Effort effort; // for all but a path's last statement
  unsigned odds[64];
  GPtrArray *sites;
  // Queries since the last change, for the oracles that take many at once.
  Specimen waiting[MOST_WAITING];
  size_t waiting_count;
  bool has_written;  // since the last check of integrity
  uint64_t overhead; // steps that went into such checks and copies of tables
} Schedule;

// `engine` is one of the subject's. Only the first is compared with the rest.
void schedule_begin(Schedule *schedule, const Subject *subject,
                    const Engine *engine, CrawlfuzzRun *run, Effort effort);
void schedule_end(Schedule *schedule);
void schedule_free(Schedule *schedule);

// Runs a bound query without checking it yet. Its specimen lives until the next
// statement.
Specimen *schedule_query(Schedule *schedule, Sql *tree, Text text);
// Checks a query that has run, or a write that has not.
void schedule_check(Schedule *schedule, Specimen *specimen, Effort effort);
// Runs the oracles that are waiting for the database to change.
void schedule_flush(Schedule *schedule, Effort effort);
// Flushes, and frees every tree, so that a long input needs little memory.
void schedule_clear(Schedule *schedule);
// Runs a write of rows, after which the waiting queries go on waiting.
Answer schedule_refill(Schedule *schedule, Sql *tree, Text text);
// Makes their checks again, on the rows as they are now.
void schedule_repeat(Schedule *schedule);
// Runs any other statement; `tree` may be NULL.
Answer schedule_change(Schedule *schedule, Sql *tree, Text text);

Specimen specimen_of(Sql *tree, Text text);
// Whether rewriting the tree says something about a user's text.
bool specimen_compiles_alike(Check *check, const Specimen *specimen);

#endif
