// A crawl's grammar, as its options shape it.

#ifndef HARNESS_CLI_CRAWL_LOAD_H
#define HARNESS_CLI_CRAWL_LOAD_H

#include "grammar/grammar.h"
#include "harness/cli/cli.h"

typedef struct {
  Grammar *crawled;
  Grammar *unskipped; // only for the statistics of a crawl that skips
} CrawlGrammars;

bool crawl_load(const Options *options, CrawlGrammars *grammars,
                CrawlfuzzError *error);

#endif
