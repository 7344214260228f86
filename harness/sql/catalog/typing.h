// Affinity and collation: how SQLite will compare an expression's values.

#ifndef HARNESS_SQL_CATALOG_TYPING_H
#define HARNESS_SQL_CATALOG_TYPING_H

#include "harness/sql/tree/tree.h"

enum {
  AFFINITY_NONE = 1 << 0,
  AFFINITY_BLOB = 1 << 1,
  AFFINITY_TEXT = 1 << 2,
  AFFINITY_NUMERIC = 1 << 3,
  AFFINITY_INTEGER = 1 << 4,
  AFFINITY_REAL = 1 << 5,
  AFFINITY_NUMBERS = AFFINITY_NUMERIC | AFFINITY_INTEGER | AFFINITY_REAL,
};

typedef struct {
  unsigned affinities;  // several if the arms of a compound differ
  bool is_explicit;     // a COLLATE operator gave the collation
  bool mixes_collation; // the arms of a compound differ
  Text collation;       // NULL data for none, which yields to any other
} Typing;

// `type` is a TYPE, or NULL.
unsigned affinity_of_type(const Sql *type);
// A type that has the affinity; for none, the empty string.
const char *affinity_type(unsigned affinity);

// Of a bound expression.
Typing typing_of(const Sql *expression);
// Of a column that takes its values from both.
Typing typing_union(Typing a, Typing b);
// BINARY if it has none.
Text typing_collation(Typing typing);
bool typing_is_binary(Typing typing);

static inline bool typing_mixes_affinity(Typing typing) {
  return typing.affinities & (typing.affinities - 1);
}

#endif
