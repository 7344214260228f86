// An oracle is a relation that holds on a correct SQLite. Each has a file, and
// a line in list.c.

#ifndef HARNESS_SQL_ORACLES_ORACLE_H
#define HARNESS_SQL_ORACLES_ORACLE_H

#include "harness/sql/check/check.h"

typedef struct {
  CrawlfuzzOracle about; // its summary completes "the rule that …"
  unsigned odds;         // in 100, that a sample tries it

  // It has one of three forms.

  // 1. It looks at one node of a query or write. `variants` says in how many
  // ways it can, or 0.
  unsigned (*variants)(const Sql *site);
  void (*check)(Check *check, Sql *site, unsigned variant);
  // Statements that no other oracle can judge, and a sample never skips; or
  // NULL.
  bool (*insists_on)(const Sql *statement);
  bool keeps_text;    // it rewrites nothing, so it takes what we render
                      // unfaithfully
  bool reads_values;  // its pairs are right only on the rows as they are
  bool alters_schema; // which makes SQLite compile every kept query again

  // 2. It changes the database in one of `stages` ways that no query should
  // notice, and many run again. It gives `between`, or NULL, and `restore`.
  Pair (*stage)(Check *check, unsigned variant);
  unsigned stages;

  // 3. It looks at the database as a whole, after writes.
  void (*inspect)(Check *check);
} Oracle;

// Simplest reproducers first. It ends in NULL.
extern const Oracle *const oracles[];

// The `variants` of an oracle that takes the statement as a whole.
unsigned whole_statement(const Sql *site);

#endif
