// Crawls of the built-in MySQL grammar, and validation on a MySQL server.

#ifndef HARNESS_CLI_CRAWL_MYSQL_H
#define HARNESS_CLI_CRAWL_MYSQL_H

#include "harness/cli/crawl/crawl.h"

void dialect_run_mysql(Crawl *crawl);

#endif
