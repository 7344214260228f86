// One crawl: a strategy gives trees, a dialect makes statements of them, and
// those that pass go to the outputs.

#ifndef HARNESS_CLI_CRAWL_CRAWL_H
#define HARNESS_CLI_CRAWL_CRAWL_H

#include "grammar/crawl/strategy.h"
#include "grammar/crawl/tally.h"
#include "harness/cli/cli.h"
#include "harness/cli/crawl/output.h"
#include "harness/cli/crawl/validator.h"
#include "harness/cli/crawl/verdicts.h"

// Why a tree gave no statement.
typedef enum {
  DROP_UNREADABLE,
  DROP_USELESS,
  DROP_FAILING,
  DROP_UNWRITABLE,
  DROP_REPEATED,
  DROP_KINDS
} Drop;

typedef struct {
  const Options *options;
  const Grammar *grammar;
  Strategy *strategy;
  uint64_t limit;
  GPtrArray *outputs, *rejected; // of Output
  Validator *validator;          // or NULL
  Verdicts *verdicts;            // or NULL
  Tally *tally;                  // or NULL
  GHashTable *seen;              // hashes of the statements so far, or NULL
  GString *affixed;
  CrawlfuzzError *error;

  uint64_t written, dropped[DROP_KINDS];
  uint64_t barren; // trees dropped since the last statement
  time_t progress_due;
  bool ended, failed;
} Crawl;

// The next tree, which lives until the next call; NULL when the crawl is over.
const Node *crawl_next(Crawl *crawl);
// A dialect answers each tree with one of these two. A statement that comes of
// no tree has NULL there; one with NULL text is only its set-up and clean-up,
// and does not count. True if the statement was written.
bool crawl_offer(Crawl *crawl, const Node *tree, Statement statement);
void crawl_drop(Crawl *crawl, Drop reason);
// Writes a line that has run, and that later statements need. It counts as a
// statement unless the user asked for those of one rule.
void crawl_set_up(Crawl *crawl, Text line);

#endif
