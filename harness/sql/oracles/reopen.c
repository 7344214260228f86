// A query gives the same rows on a copy of the database's pages, opened by a
// new connection.

#include "harness/sql/oracles/oracle.h"

static Pair reopen(Check *check, unsigned) {
  Arena *arena = check->arena;
  // What belongs to the connection would not come along.
  if (check->workspace.catalog.has_temporaries ||
      check->workspace.may_be_case_sensitive)
    return (Pair){};
  return (Pair){.between = sql_make(arena, SQL_SEQUENCE, "$$",
                                    sql_word(arena, DATABASE_SAVE_COMMAND),
                                    sql_word(arena, DATABASE_OPEN_COMMAND))};
}

const Oracle oracle_reopen = {
    .about = {"reopen", "saving and reopening the database changes no result"},
    .odds = 1,
    .stage = reopen,
    .stages = 1,
};
