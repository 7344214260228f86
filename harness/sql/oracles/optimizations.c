// A statement does the same with the planner's optimisations switched off. The
// meaning of each bit of the mask varies by release.

#include "harness/sql/oracles/rewrite.h"

static void check_without(Check *check, uint32_t mask) {
  if (can_switch_off(check))
    check_same_after(check, (Pair){.switched_off = mask},
                     check_original(check));
}

static void check_without_all(Check *check, Sql *, unsigned) {
  check_without(check, UINT32_MAX);
}

const Oracle oracle_optimizations = {
    .about = {"optimizations", "switching optimisations off changes no result"},
    .odds = 5,
    .variants = whole_statement,
    .check = check_without_all,
    .keeps_text = true,
};

static unsigned each_bit(const Sql *site) { return site->parent ? 0 : 32; }

// One optimisation often keeps another from ever seeing a statement.
static void check_without_one(Check *check, Sql *, unsigned bit) {
  check_without(check, 1U << bit);
}

const Oracle oracle_one_optimization = {
    .about = {"one-optimization",
              "switching one optimisation off changes no result"},
    .odds = 3,
    .variants = each_bit,
    .check = check_without_one,
    .keeps_text = true,
};
