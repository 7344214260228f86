// A query's rows as sqllogictest expects them.

#ifndef HARNESS_CLI_CRAWL_RESULTS_H
#define HARNESS_CLI_CRAWL_RESULTS_H

#include "grammar/arena.h"
#include "harness/cli/crawl/statement.h"

// Sets the statement's `query` and `results`, unless the format cannot hold
// them. `types` has a letter a column, and `values` go row by row; one with
// NULL data is unknown.
void results_record(Arena *arena, const char *types, const Text *values,
                    size_t value_count, Statement *statement);

#endif
