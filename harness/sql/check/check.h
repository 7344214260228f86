// What an oracle works with: the statement in hand, and ways to compare.

#ifndef HARNESS_SQL_CHECK_CHECK_H
#define HARNESS_SQL_CHECK_CHECK_H

#include "harness/sql/subject.h"
#include "harness/sql/workspace.h"

typedef struct KeptQuery KeptQuery;
typedef struct KeptPair KeptPair;

// A query that has run, or a write that is about to.
typedef struct {
  Sql *tree; // bound and frozen
  Text text; // as it ran: a user's own, or the tree's
  uint64_t hash;
  KeptQuery *query; // NULL for a write
  Answer answer;    // that the query gave last
  bool is_faithful; // the tree means what the text does, so it can be rewritten
  bool mistypes;   // its mismatch is only an integer for a real, or the reverse
  bool is_settled; // it has a finding or a hazard, so no more checks
} Specimen;

// Two queries that must give the same bag of rows. Each other part is a
// statement, a SEQUENCE of them, or NULL. Afterwards all is rolled back.
typedef struct {
  Sql *setup;
  Sql *premise[2]; // two queries; unless they agree, the relation is void
  Sql *before, *left;
  uint32_t switched_off; // optimisations, from here on
  Sql *between, *right;
  Sql *restore; // what a rollback does not undo
} Pair;

typedef struct Peer {
  Database database;
  bool has_diverged; // a statement worked on only one of the libraries
} Peer;

// See standing.h.
typedef struct {
  KeptQuery *queries;
  KeptPair *pairs;
  size_t pair_count;
  bool is_welcome; // the specimen's pairs may stay
} Standing;

// One input on its way through the oracles.
typedef struct Check {
  const Subject *subject;
  CrawlfuzzRun *run;
  Workspace workspace;
  Arena *arena;
  Peer peers[MOST_ENGINES - 1]; // the other libraries, kept in step
  size_t peer_count;

  Specimen *specimen;
  size_t oracle;
  Standing standing;

  Workspace courtroom; // where a mismatch is tried again
  size_t finding_count;
} Check;

// The statement as it ran, for oracles that do not rewrite it.
Sql *check_original(const Check *check);
// A name that the catalog does not have.
Sql *check_fresh_name(const Check *check, const char *prefix);
// The rows of a query, or NULL on an error.
const Rows *check_rows(Check *check, const Sql *query);

// An error on either side gives no verdict: plans differ in what they evaluate.
void check_pair(Check *check, Pair pair);
// The statement must do the same as `variant`. `pair` gives the other parts.
void check_same_after(Check *check, Pair pair, Sql *variant);
static inline void check_same(Check *check, Sql *variant) {
  check_same_after(check, (Pair){}, variant);
}
// The same, where the variant is the statement with one node replaced.
void check_replacing(Check *check, const Sql *node, Sql *replacement);
// Two writes must leave the same rows in a table. `pair` gives the other parts.
void check_writes(Check *check, Pair pair, Sql *first, Sql *second,
                  const Table *table);
// Counts the comparison of a pair's answers, and reports it if they differ.
// `compared` tells it from the oracle's others on this specimen.
void check_answers(Check *check, const Pair *pair, Text compared, Answer left,
                   Answer right);
// Counts a comparison that an oracle made by itself, and that held.
void check_passed(Check *check, Text compared);

// Runs a statement or SEQUENCE, which may be NULL. False at the first error.
bool check_run_steps(Check *check, const Sql *steps);
// Between these two, the database can be changed freely.
#define CHECK_BEGIN_CHANGES "SAVEPOINT crawlfuzz"
#define CHECK_END_CHANGES "RELEASE crawlfuzz"
void check_begin_changes(Check *check);
void check_undo_changes(Check *check, const Sql *restore);

#endif
