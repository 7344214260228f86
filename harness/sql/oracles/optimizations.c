// A statement does the same with the planner's optimisations switched off. The
// meaning of each bit of the mask varies by release.

#include "harness/sql/oracles/oracle.h"

static void check_without(Check *check, const char *command) {
  Arena *arena = check->arena;
  // The two debugging aids do not mix: without co-routines, the pragma reverses
  // the sorted rows that a window reads.
  if (check->workspace.may_reverse)
    return;
  check_same_after(
      check,
      (Pair){.between = sql_word(arena, command),
             .restore = sql_word(arena, DATABASE_MASK_COMMAND "0")},
      check_original(check));
}

static void check_without_all(Check *check, Sql *site G_GNUC_UNUSED,
                              unsigned variant G_GNUC_UNUSED) {
  check_without(check, DATABASE_MASK_COMMAND "0xffffffff");
}

const Oracle oracle_optimizations = {
    .about = {"optimizations", "switching optimisations off changes no result"},
    .odds = 5,
    .variants = whole_statement,
    .check = check_without_all,
};

static unsigned each_bit(const Sql *site) { return site->parent ? 0 : 32; }

// One optimisation often keeps another from ever seeing a statement.
static void check_without_one(Check *check, Sql *site G_GNUC_UNUSED,
                              unsigned bit) {
  check_without(
      check,
      arena_printf(check->arena, DATABASE_MASK_COMMAND "%#x", 1U << bit).data);
}

const Oracle oracle_one_optimization = {
    .about = {"one-optimization",
              "switching one optimisation off changes no result"},
    .odds = 3,
    .variants = each_bit,
    .check = check_without_one,
};
