#include "harness/cli/crawl/validator.h"

#include "harness/cli/crawl/sqlite_validator.h"

Validator *validator_open(const Options *options, CrawlfuzzError *error) {
  if (g_str_equal(options->crawl.validate, "sqlite"))
    return sqlite_validator_open(options, error);
  crawlfuzz_fail(error, "--validate takes sqlite");
  return NULL;
}
