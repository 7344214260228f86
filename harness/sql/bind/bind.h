// The reifier. Binding ties each name in a statement to the catalog and the
// scopes in force. Repair, for generated statements, also fills the holes and
// mends what a grammar cannot say.

#ifndef HARNESS_SQL_BIND_BIND_H
#define HARNESS_SQL_BIND_BIND_H

#include "harness/sql/bind/scope.h"
#include "harness/sql/language/language.h"

typedef struct {
  const Language *language;
  Catalog *catalog;
  Arena *arena;
  bool in_transaction, has_savepoint;
} Surroundings;

// Changes nothing but to add parentheses. Returns whether it knew every table.
bool bind_written(const Surroundings *surroundings, Sql *statement);

// Returns false if the statement has no use here, as an INSERT without tables.
bool bind_generated(const Surroundings *surroundings, Sql *statement,
                    uint64_t seed);

#endif
