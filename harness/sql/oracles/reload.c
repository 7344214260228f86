// A query gives the same rows when the database is opened again. All that a
// connection remembers of its file is the schema, and rolling back a change to
// that makes it forget.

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
