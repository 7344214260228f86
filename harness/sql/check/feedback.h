// Tells the fuzzing engine how SQLite ran a statement, so that a stock library
// steers it too.

#ifndef HARNESS_SQL_CHECK_FEEDBACK_H
#define HARNESS_SQL_CHECK_FEEDBACK_H

#include "harness/sql/check/check.h"

void feedback_give(Check *check, const Specimen *specimen);

#endif
