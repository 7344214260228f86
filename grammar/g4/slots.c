// Slot 0 is the shortest alternative. The next slots name the others once each,
// so that none is out of reach and adding 1 to an encoded byte changes the
// choice. The rest are shared out by weight.

#include "grammar/g4/analyse.h"
#include "grammar/tape.h"

#include <glib.h>
#include <math.h>

// A block with more alternatives than half a row gets this many slots for each.
enum { WIDE_SLOTS = 4 };

static uint32_t assign_codes(Block *block) {
  Alternative *alternatives = (Alternative *)block->alternatives;
  uint32_t count = 1;
  bool even = true;
  for (uint32_t i = 0; i < block->alternative_count; i++) {
    Alternative *alternative = &alternatives[i];
    if (i == block->shortest) {
      alternative->code = 0;
    } else if (alternative->weight > 0) {
      alternative->code = count++;
      even &= alternative->weight == alternatives[block->shortest].weight;
    } else {
      alternative->code = GRAMMAR_NONE;
    }
  }
  block->even_count = even ? count : 0;
  return count;
}

// The slots that an alternative deserves beyond its first.
static double claim(const Alternative *alternative, double slots_per_weight) {
  return MAX(alternative->weight * slots_per_weight - 1, 0.0);
}

static void share_out(const Block *block, uint16_t *slots, uint32_t taken,
                      uint32_t size) {
  const Alternative *alternatives = block->alternatives;
  double weight = 0, claims = 0, granted = 0;
  for (uint32_t i = 0; i < block->alternative_count; i++)
    weight += alternatives[i].weight;
  for (uint32_t i = 0; weight > 0 && i < block->alternative_count; i++)
    claims += claim(&alternatives[i], size / weight);
  uint32_t next = taken;
  for (uint32_t i = 0; claims > 0 && i < block->alternative_count; i++) {
    granted += claim(&alternatives[i], size / weight);
    uint32_t end = taken + (uint32_t)lround(granted / claims * (size - taken));
    while (next < end)
      slots[next++] = (uint16_t)i;
  }
  while (next < size)
    slots[next++] = (uint16_t)block->shortest;
}

static void make_slots(Arena *arena, Block *block) {
  uint32_t count = assign_codes(block);
  if (block->alternative_count < 2)
    return;
  block->slot_rows =
      count <= TAPE_ROW / 2 ? 1 : count * WIDE_SLOTS / TAPE_ROW + 1;
  uint32_t size = 1 + block->slot_rows * TAPE_ROW;
  uint16_t *slots = arena_take(arena, size * sizeof *slots);
  for (uint32_t i = 0; i < block->alternative_count; i++)
    if (block->alternatives[i].code != GRAMMAR_NONE)
      slots[block->alternatives[i].code] = (uint16_t)i;
  share_out(block, slots, count, size);
  block->slots = slots;
}

void analyse_slots(Grammar *grammar) {
  for (uint32_t i = 0; i < grammar->block_count; i++) {
    Block *block = (Block *)&grammar->blocks[i];
    if (block->rule >= grammar->parser_rule_count)
      continue;
    make_slots(&grammar->arena, block);
    long odds = lroundf(block->chance * (float)TAPE_VALUES);
    block->odds = block->chance > 0 ? (uint8_t)CLAMP(odds, 1, TAPE_ROW) : 0;
  }
}
