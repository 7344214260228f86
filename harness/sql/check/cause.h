// Tells faults apart by what their statements need.

#ifndef HARNESS_SQL_CHECK_CAUSE_H
#define HARNESS_SQL_CHECK_CAUSE_H

#include "harness/sql/check/check.h"

// For a statement as it was generated, most of which has nothing to do with
// the fault: only the features that would surprise as bystanders.
const char *cause_signature(Check *check);
// For a reduced one, which needs all that it has.
const char *cause_describe(Check *check);

#endif
