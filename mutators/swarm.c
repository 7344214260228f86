#include "mutators/swarm.h"

#include "mutators/tuning.h"

#include <glib.h>

// A heavy alternative is one that useful inputs need, so it is seldom masked.
static void expose(Swarm *swarm, const Block *block) {
  float mean = 0;
  for (uint32_t i = 0; i < block->alternative_count; i++)
    mean += block->alternatives[i].weight / (float)block->alternative_count;
  for (uint32_t i = 0; i < block->alternative_count; i++) {
    const Alternative *alternative = &block->alternatives[i];
    float ratio = alternative->weight > mean ? mean / alternative->weight : 1;
    swarm->exposure[grammar_alternative_id(swarm->grammar, alternative)] =
        block->alternative_count > 1 ? ratio * ratio : 0;
  }
}

Swarm swarm_new(const Grammar *grammar) {
  Swarm swarm = {.grammar = grammar,
                 .weights = g_new(float, grammar->alternative_count),
                 .chances = g_new(float, grammar->block_count),
                 .exposure = g_new0(float, grammar->alternative_count)};
  for (uint32_t i = 0; i < grammar->block_count; i++)
    expose(&swarm, &grammar->blocks[i]);
  return swarm;
}

void swarm_free(Swarm *swarm) {
  g_free(swarm->weights);
  g_free(swarm->chances);
  g_free(swarm->exposure);
}

static float fraction(Random *random) {
  return (float)(int32_t)(random_next(random) >> 40) / (1 << 24);
}

// Loops keep their chances: a likelier round would soon use up the budget.
static float optional_factor(const Block *block, float masks, float draw) {
  const float common = 0.7F;
  if (!block->optional || block->loops || block->chance <= 0)
    return 1;
  if (draw < masks * (1 - block->chance))
    return 0;
  bool boosted = 1 - draw < (float)tuning.swarm_boosts / 100;
  return boosted && block->chance < common ? common / block->chance : 1;
}

static float alternative_factor(float exposure, float masks, float draw) {
  const float boost = 6;
  if (draw < masks * exposure)
    return 0;
  return 1 - draw < exposure * (float)tuning.swarm_boosts / 100 ? boost : 1;
}

void swarm_draw(Swarm *swarm, Random *random) {
  const Grammar *grammar = swarm->grammar;
  float masks = fraction(random) * (float)tuning.swarm_masks / 100;
  for (uint32_t i = 0; i < grammar->alternative_count; i++)
    swarm->weights[i] =
        alternative_factor(swarm->exposure[i], masks, fraction(random));
  for (uint32_t i = 0; i < grammar->block_count; i++)
    swarm->chances[i] =
        optional_factor(&grammar->blocks[i], masks, fraction(random));
}
