// Runs statements on a MySQL server, in a scratch database.

#ifndef HARNESS_CLI_CRAWL_MYSQL_VALIDATOR_H
#define HARNESS_CLI_CRAWL_MYSQL_VALIDATOR_H

#include "harness/cli/crawl/validator.h"

// See mysql_client_open for the address.
Validator *mysql_validator_open(const char *address, CrawlfuzzError *error);

#endif
