// A query gives the same rows when the connection reads the schema again,
// which it does after a change to the schema is rolled back.

#include "harness/sql/oracles/oracle.h"

static Pair reload(Check *check, unsigned) {
  Arena *arena = check->arena;
  return (Pair){.between =
                    sql_make(arena, SQL_SEQUENCE, "$$$",
                             sql_word(arena, "SAVEPOINT reload"),
                             sql_text(arena, "CREATE TABLE $ (x)",
                                      check_fresh_name(check, "scratch")),
                             sql_word(arena, "ROLLBACK TO reload"))};
}

const Oracle oracle_reload = {
    .about = {"reload", "reading the schema again changes no result"},
    .odds = 1,
    .stage = reload,
    .stages = 1,
};
