// A query gives the same rows whatever the pragmas that only steer its plan.

#include "harness/sql/oracles/oracle.h"

static const char *const PRAGMAS[] = {"automatic_index",
                                      "reverse_unordered_selects"};

static Sql *setting(Arena *arena, const char *pragma, bool is_on) {
  return sql_name(arena, arena_printf(arena, "PRAGMA %s = %s", pragma,
                                      is_on ? "ON" : "OFF"));
}

static Pair toggle(Check *check, unsigned variant) {
  const char *pragma = PRAGMAS[variant];
  bool is_on =
      database_has_setting(&check->workspace.database, check->arena, pragma);
  return (Pair){.between = setting(check->arena, pragma, !is_on),
                .restore = setting(check->arena, pragma, is_on)};
}

const Oracle oracle_settings = {
    .about = {"settings", "the planner's pragmas change no result"},
    .odds = 6,
    .stage = toggle,
    .stages = G_N_ELEMENTS(PRAGMAS),
};
