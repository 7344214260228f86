// Random choices by weight that together stay within a number of nodes. A
// choice pays for what it adds to the shortest derivation, so whatever has been
// begun can always be finished.

#ifndef GRAMMAR_BUDGET_H
#define GRAMMAR_BUDGET_H

#include "grammar/grammar.h"
#include "grammar/random.h"

typedef struct {
  Random *random;
  uint32_t total, left;
} Budget;

// `factors`, which may be NULL, scale the weights of the block's alternatives.
uint32_t budget_draw(Budget *budget, const Block *block, const float *factors);

// From 0 up to but not including 1.
static inline float budget_fraction(Budget *budget) {
  return (float)(int32_t)(random_next(budget->random) >> 40) * 0x1p-24F;
}

// Once half is spent, spending gets ever less likely. Else the first explosive
// subtree would take everything, and leave the rest of the tree bare.
static inline bool budget_spend(Budget *budget, uint64_t nodes) {
  if (nodes > budget->left ||
      (budget->left < budget->total / 2 && nodes &&
       random_below(budget->random, budget->total / 2) > budget->left))
    return false;
  budget->left -= (uint32_t)nodes;
  return true;
}

static inline uint32_t budget_choose(Budget *budget, const Block *block,
                                     const float *factors) {
  if (block->alternative_count == 1)
    return 0;
  if (block->even_count && !factors) {
    uint32_t choice =
        block->slots[random_below(budget->random, block->even_count)];
    if (budget_spend(budget, block->alternatives[choice].cost - block->cost))
      return choice;
  }
  return budget_draw(budget, block, factors);
}

static inline bool budget_repeat(Budget *budget, const Block *block,
                                 float chance) {
  return budget_fraction(budget) < chance && budget_spend(budget, block->cost);
}

#endif
