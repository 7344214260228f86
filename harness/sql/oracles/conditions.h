// The conditions on which the rows of a query's FROM can be split.

#ifndef HARNESS_SQL_ORACLES_CONDITIONS_H
#define HARNESS_SQL_ORACLES_CONDITIONS_H

#include "harness/sql/tree/tree.h"

// The WHERE of a CORE comes first, then the other tests that it makes on those
// rows. Without a WHERE, there are also `c` and `c IS NULL` for some columns.
unsigned conditions_count(const Sql *core);
Sql *conditions_at(Arena *arena, const Sql *core, unsigned index);

#endif
