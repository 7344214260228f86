// What a crawl hands to its validator and its outputs.

#ifndef HARNESS_CLI_CRAWL_STATEMENT_H
#define HARNESS_CLI_CRAWL_STATEMENT_H

#include "harness/sql/print/rowsort.h"

typedef struct {
  Text text; // with no newline after it
  // Statements that must run before and after it, each a line. May be empty.
  Text setup, cleanup;
  bool wants_results; // else a validator may leave out `results`

  // What a validator saw, in sqllogictest's terms.
  bool fails, is_unparsed;
  bool is_only_prepared; // so what running it would give is unknown
  Text error;            // if it fails
  Text cause;            // optional: the error without the names in it
  Rowsort results;       // of a query, if they fit
} Statement;

#endif
