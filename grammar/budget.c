#include "grammar/budget.h"

static float weight_within(const Block *block, uint32_t choice,
                           const float *factors, uint64_t most) {
  const Alternative *alternative = &block->alternatives[choice];
  float weight = alternative->cost <= most ? alternative->weight : 0;
  return factors ? weight * factors[choice] : weight;
}

static uint32_t draw_within(Budget *budget, const Block *block,
                            const float *factors, uint64_t most) {
  float total = 0;
  for (uint32_t i = 0; i < block->alternative_count; i++)
    total += weight_within(block, i, factors, most);
  float point = budget_fraction(budget) * total;
  for (uint32_t i = 0; i < block->alternative_count; i++) {
    point -= weight_within(block, i, factors, most);
    if (point < 0)
      return i;
  }
  return block->shortest;
}

uint32_t budget_draw(Budget *budget, const Block *block, const float *factors) {
  uint32_t choice =
      draw_within(budget, block, factors, block->cost + budget->left);
  if (budget_spend(budget, block->alternatives[choice].cost - block->cost))
    return choice;
  return draw_within(budget, block, factors, block->cost);
}
