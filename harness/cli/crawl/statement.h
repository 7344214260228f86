// What a crawl hands to its validator and its outputs.

#ifndef HARNESS_CLI_CRAWL_STATEMENT_H
#define HARNESS_CLI_CRAWL_STATEMENT_H

#include "grammar/text.h"

typedef struct {
  Text text; // with no newline after it
  // Statements that must run before and after it, each a line. May be empty.
  Text setup, cleanup;

  // What a validator saw, in sqllogictest's terms.
  bool fails;
  Text query;   // what follows the word `query`, such as "IT rowsort"
  Text results; // lines
} Statement;

#endif
