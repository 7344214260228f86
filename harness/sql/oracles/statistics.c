// A query gives the same rows whatever the statistics say, true or false.

#include "harness/sql/oracles/oracle.h"

// Large tables bring out automatic indexes and Bloom filters, and indexes with
// few distinct keys bring out skip-scans.
static const char *const CLAIMS[] = {"'10000 5000 2 1'", "'1000000 10 5 1'"};

static Pair mislead(Check *check, unsigned variant) {
  Arena *arena = check->arena;
  if (!variant)
    return (Pair){.between = sql_word(arena, "ANALYZE")};
  Sql *reload = sql_word(arena, "ANALYZE sqlite_master");
  Sql *plant =
      sql_text(arena,
               "INSERT INTO sqlite_stat1 SELECT tbl_name, nullif(name, "
               "tbl_name), $ FROM sqlite_master WHERE rootpage",
               sql_word(arena, CLAIMS[variant - 1]));
  return (Pair){
      .between = sql_make(arena, SQL_SEQUENCE, "$$$", reload, plant, reload)};
}

const Oracle oracle_statistics = {
    .about = {"statistics", "statistics change no result"},
    .odds = 8,
    .stage = mislead,
    .stages = 1 + G_N_ELEMENTS(CLAIMS),
};
