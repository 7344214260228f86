// Compiling a query costs several times as much as running it, and most faults
// show on few of the data that a table may hold. So a pair that is right on any
// data stays compiled, and is compared again whenever the rows are replaced.

#ifndef HARNESS_SQL_CHECK_STANDING_H
#define HARNESS_SQL_CHECK_STANDING_H

#include "harness/sql/check/check.h"

// Compiles a query and runs it. It lives until `standing_clear`.
KeptQuery *standing_query(Check *check, Text sql);
// Its answer on the rows as they are now.
Answer standing_answer(Check *check, KeptQuery *query);

// Compares a pair that has nothing but its queries and `switched_off`.
void standing_compare(Check *check, const Pair *pair);
void standing_compare_all(Check *check);
// Frees every program. Any change but to rows must come after this.
void standing_clear(Check *check);

#endif
