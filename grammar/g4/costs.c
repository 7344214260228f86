#include "grammar/g4/analyse.h"

// An alternative that cannot be derived in this many nodes counts as having no
// derivation, so that no byte can ask for gigabytes.
constexpr uint64_t cost_limit = 1 << 23;

static uint64_t alternative_cost(const Grammar *grammar,
                                 const Alternative *alternative) {
  uint64_t cost = alternative->weight > 0 ? 1 : 1 + COST_OFF;
  for (uint32_t i = 0; i < alternative->element_count; i++) {
    cost += grammar_cost(grammar, alternative->elements[i]);
    if (cost >= COST_NEVER || cost % COST_OFF > cost_limit)
      return COST_NEVER;
  }
  return alternative->disabled ? COST_NEVER : cost;
}

// Returns whether the block got cheaper.
static bool relax(const Grammar *grammar, Block *block) {
  uint64_t before = block->cost;
  for (uint32_t i = 0; i < block->alternative_count; i++) {
    Alternative *alternative = (Alternative *)&block->alternatives[i];
    alternative->cost = alternative_cost(grammar, alternative);
    if (alternative->cost < block->cost ||
        (alternative->cost == block->cost && i < block->shortest)) {
      block->cost = alternative->cost;
      block->shortest = i;
    }
  }
  return block->cost < before;
}

static void switch_off_unusable(Block *block) {
  for (uint32_t i = 0; i < block->alternative_count; i++)
    if (block->alternatives[i].cost >= COST_OFF)
      ((Alternative *)block->alternatives)[i].weight = 0;
  if (block->cost >= COST_OFF)
    block->chance = 0;
}

static bool in_lexer(const Grammar *grammar, const Block *block) {
  return block->rule >= grammar->parser_rule_count;
}

void analyse_costs(Grammar *grammar, bool lexer) {
  Block *blocks = (Block *)grammar->blocks;
  uint32_t count = grammar->block_count;
  for (uint32_t i = 0; i < count; i++)
    if (in_lexer(grammar, &blocks[i]) == lexer)
      blocks[i].cost = COST_NEVER;
  // Sweeps alternate, so rules may be written from the top down or bottom up.
  for (bool changed = true, backwards = true; changed; backwards = !backwards) {
    changed = false;
    for (uint32_t i = 0; i < count; i++) {
      Block *block = &blocks[backwards ? count - 1 - i : i];
      if (in_lexer(grammar, block) == lexer)
        changed |= relax(grammar, block);
    }
  }
  for (uint32_t i = 0; i < count; i++)
    if (in_lexer(grammar, &blocks[i]) == lexer)
      switch_off_unusable(&blocks[i]);
}
