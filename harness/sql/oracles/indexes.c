// A query gives the same rows without the indexes.

#include "harness/sql/oracles/oracle.h"

static Pair drop_indexes(Check *check, unsigned) {
  Arena *arena = check->arena;
  Sql *steps = sql_node(arena, SQL_SEQUENCE, nullptr, 0);
  CATALOG_EACH(index, &check->workspace.catalog, SQL_CREATE_INDEX) {
    sql_append(arena, steps,
               sql_text(arena, "DROP INDEX $", sql_name(arena, index->name)));
  }
  return (Pair){.between = steps->count ? steps : nullptr};
}

const Oracle oracle_indexes = {
    .about = {"indexes", "dropping indexes changes no result"},
    .odds = 5,
    .stage = drop_indexes,
    .stages = 1,
};
