// SQLite's rows as sqllogictest expects them.

#ifndef HARNESS_CLI_CRAWL_SQLITE_RESULTS_H
#define HARNESS_CLI_CRAWL_SQLITE_RESULTS_H

#include "harness/cli/crawl/statement.h"
#include "harness/sql/engine/database.h"

// Sets the statement's `query` and `results`, in the arena of the rows, unless
// the format cannot hold them.
void sqlite_results_record(Database *database, const Rows *rows,
                           Statement *statement);

#endif
