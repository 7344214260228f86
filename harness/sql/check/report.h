// From a mismatch to a finding.

#ifndef HARNESS_SQL_CHECK_REPORT_H
#define HARNESS_SQL_CHECK_REPORT_H

#include "harness/sql/check/check.h"

// Reports the pair, unless SQL leaves its answers open or a fresh database does
// not show the mismatch. All changes must have been undone.
void report_mismatch(Check *check, const Pair *pair);
// Whether the specimen has a hazard. If so, it is settled.
bool report_is_ambiguous(Check *check);
// The same for a pair that rests on another library's answer.
void report_difference(Check *check, const Pair *pair, const Engine *other);

// The history and the specimen, as a script.
Text report_input(Check *check);

// Runs a finding's reproducer on each library, and reports it if it fails.
bool report_replay(Check *check, const CrawlfuzzFinding *finding,
                   CrawlfuzzError *error);

#endif
