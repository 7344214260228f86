#include "harness/sql/oracles/oracle.h"

// clang-format off
#define ORACLES(X)                                                             \
  X(integrity) X(optimizations) X(one_optimization)                            \
  X(indexes) X(settings) X(twin) X(statistics) X(reload) X(reopen)             \
  X(opaque) X(naive) X(opaque_part) X(norec) X(tlp) X(pivot)                   \
  X(algebra) X(fold) X(distinct) X(order) X(full_text)                         \
  X(subquery) X(materialize) X(new_index)                                      \
  X(using) X(commutation) X(outer_join) X(window)                              \
  X(dqe) X(upsert) X(trigger) X(libraries)
// clang-format on

#define DECLARATION(name) extern const Oracle oracle_##name;
ORACLES(DECLARATION)

#define ADDRESS(name) &oracle_##name,
const Oracle *const oracles[] = {ORACLES(ADDRESS) nullptr};

unsigned whole_statement(const Sql *site) { return !site->parent; }
