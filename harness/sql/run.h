// The two kinds of input: a path, and a user's own script.

#ifndef HARNESS_SQL_RUN_H
#define HARNESS_SQL_RUN_H

#include "harness/sql/check/schedule.h"

// Both go between schedule_begin and schedule_end.
void run_path(Schedule *schedule);
// Without `tells`, it counts and notes nothing but checks and findings.
void run_script(Schedule *schedule, Text script, bool tells);

#endif
