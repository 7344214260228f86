// A query gives the same rows when it is evaluated as plainly as SQLite can: on
// twin tables, with its conditions hidden and all optimisations off. One run
// does the work of three oracles, which get to report first.

#include "harness/sql/oracles/rewrite.h"

extern const Oracle oracle_twin;

static Pair make_plain(Check *check, unsigned variant) {
  Arena *arena = check->arena;
  Pair pair = oracle_twin.stage(check, variant);
  if (!check->workspace.may_reverse)
    pair = (Pair){.between = sql_make(
                      arena, SQL_SEQUENCE, "$$", pair.between,
                      sql_word(arena, DATABASE_MASK_COMMAND "0xffffffff")),
                  .restore = sql_word(arena, DATABASE_MASK_COMMAND "0")};
  return pair;
}

const Oracle oracle_naive = {
    .about = {"naive", "the plainest plan gives the same result"},
    .odds = 100,
    .stage = make_plain,
    .stages = 1,
    .rewrite = with_conditions_hidden,
};
