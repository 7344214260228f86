// How trees become statements. Any grammar's can be spelled out; a built-in
// grammar may know more, such as which names exist.

#ifndef HARNESS_CLI_CRAWL_DIALECT_H
#define HARNESS_CLI_CRAWL_DIALECT_H

#include "harness/cli/crawl/crawl.h"

typedef struct {
  const char *grammar; // a built-in one, or any that imports it
  const char *rule;    // where its crawls start, if not at its frame
  // Takes trees from `crawl_next` until there are none.
  void (*run)(Crawl *crawl);
} Dialect;

// Never NULL.
const Dialect *dialect_of(const Grammar *grammar);
// Where a crawl of this built-in grammar starts, or NULL for its frame.
const char *dialect_rule(const char *grammar);
// The `run` that spells trees by the grammar's lexer rules.
void dialect_run_plainly(Crawl *crawl);

#endif
