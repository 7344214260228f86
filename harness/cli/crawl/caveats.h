// Tells the user where a grammar leans on code that a crawl cannot run.

#ifndef HARNESS_CLI_CRAWL_CAVEATS_H
#define HARNESS_CLI_CRAWL_CAVEATS_H

#include "grammar/grammar.h"

// Names a few rules or tokens of each kind, or all of them.
void caveats_print(FILE *out, const Grammar *grammar, bool all);

#endif
