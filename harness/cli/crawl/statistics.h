// What a crawl has used of its grammar.

#ifndef HARNESS_CLI_CRAWL_STATISTICS_H
#define HARNESS_CLI_CRAWL_STATISTICS_H

#include "harness/cli/crawl/crawl.h"

// `unskipped` is the grammar without the crawl's skips, or NULL.
void statistics_print(FILE *out, const Crawl *crawl, const Grammar *unskipped);

#endif
