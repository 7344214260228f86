// The built-in SQLite grammar's trees as a script that runs.

#ifndef HARNESS_CLI_CRAWL_SQLITE_DIALECT_H
#define HARNESS_CLI_CRAWL_SQLITE_DIALECT_H

#include "harness/cli/crawl/crawl.h"

void sqlite_dialect_run(Crawl *crawl);

#endif
