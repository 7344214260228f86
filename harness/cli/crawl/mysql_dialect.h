// The built-in MySQL grammar's trees as statements with their set-up.

#ifndef HARNESS_CLI_CRAWL_MYSQL_DIALECT_H
#define HARNESS_CLI_CRAWL_MYSQL_DIALECT_H

#include "harness/cli/crawl/crawl.h"

void mysql_dialect_run(Crawl *crawl);

#endif
