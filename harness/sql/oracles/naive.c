// A statement does the same when it is evaluated as plainly as SQLite can: with
// its conditions hidden, and all optimisations off.

#include "harness/sql/oracles/rewrite.h"

static void check_plain(Check *check, Sql *site, unsigned) {
  check_same_after(
      check, (Pair){.switched_off = can_switch_off(check) ? UINT32_MAX : 0},
      with_conditions_hidden(check->arena, site));
}

const Oracle oracle_naive = {
    .about = {"naive", "the plainest plan gives the same result"},
    .odds = 100,
    .variants = whole_statement,
    .check = check_plain,
};
