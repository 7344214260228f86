// Decides which statements a crawl keeps. Only those count towards its limit
// and its coverage.

#ifndef HARNESS_CLI_CRAWL_VALIDATOR_H
#define HARNESS_CLI_CRAWL_VALIDATOR_H

#include "harness/cli/cli.h"
#include "harness/cli/crawl/statement.h"

// Embed it as the first member of your state.
typedef struct Validator Validator;
struct Validator {
  // Runs the statement and records in it what happened, in texts that live
  // until the next call. False ends the crawl.
  bool (*judge)(Validator *validator, Statement *statement,
                CrawlfuzzError *error);
  void (*close)(Validator *validator);
};

// The one that --validate names.
Validator *validator_open(const Options *options, CrawlfuzzError *error);

#endif
