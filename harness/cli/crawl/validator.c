#include "harness/cli/crawl/validator.h"

#include "harness/cli/crawl/mysql_validator.h"
#include "harness/cli/crawl/sqlite_validator.h"

Validator *validator_open(const Options *options, CrawlfuzzError *error) {
  if (g_str_equal(options->crawl.validate, "sqlite"))
    return sqlite_validator_open(options, error);
  if (g_str_has_prefix(options->crawl.validate, "mysql"))
    return mysql_validator_open(options->crawl.validate, error);
  crawlfuzz_fail(error, "--validate takes sqlite or mysql://USER@HOST:PORT");
  return nullptr;
}
