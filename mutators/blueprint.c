#include "mutators/blueprint.h"

#define NO_KIND (ANY_KIND - 1)

// The limits only matter to a script that would not end.
enum { MAX_FRAMES = 4096, MAX_DEPTH = 32, SAMPLES = 64 };

static uint32_t kind_of(const Blueprint *blueprint, Element element) {
  return element.kind == ELEMENT_RULE ? blueprint->kind_of_rule[element.index]
                                      : NO_KIND;
}

static double fraction(Random *random) {
  return (double)(random_next(random) >> 11) / ((uint64_t)1 << 53);
}

static const Alternative *choose(const Block *block, Random *random) {
  double total = 0;
  for (uint32_t i = 0; i < block->alternative_count; i++)
    total += block->alternatives[i].weight;
  double draw = fraction(random) * total;
  for (uint32_t i = 0; i < block->alternative_count; i++) {
    draw -= block->alternatives[i].weight;
    if (draw < 0)
      return &block->alternatives[i];
  }
  return &block->alternatives[block->shortest];
}

static uint32_t count_rounds(const Block *block, Random *random) {
  uint32_t rounds = !block->optional;
  while (rounds < (block->loops ? MAX_FRAMES : 1) &&
         fraction(random) < block->chance)
    rounds++;
  return rounds;
}

static void plan(Blueprint *blueprint, Element element, uint32_t depth,
                 Random *random) {
  if (element.kind == ELEMENT_TOKEN || depth > MAX_DEPTH ||
      blueprint->kinds->len == MAX_FRAMES)
    return;
  uint32_t kind = kind_of(blueprint, element);
  if (kind != NO_KIND) {
    g_array_append_val(blueprint->kinds, kind);
    return;
  }
  const Block *block = &blueprint->grammar->blocks[element.index];
  uint32_t rounds =
      element.kind == ELEMENT_REPEAT ? count_rounds(block, random) : 1;
  while (rounds--) {
    const Alternative *alternative = choose(block, random);
    for (uint32_t i = 0; i < alternative->element_count; i++)
      plan(blueprint, alternative->elements[i], depth + 1, random);
  }
}

void blueprint_plan(Blueprint *blueprint, Random *random) {
  GArray *kinds = g_array_set_size(blueprint->kinds, 0);
  if (blueprint->script == GRAMMAR_NONE) {
    g_array_append_vals(kinds, &(uint32_t){ANY_KIND}, 1);
    blueprint->head = 1;
    return;
  }
  plan(blueprint, (Element){ELEMENT_RULE, blueprint->script}, 0, random);
  for (blueprint->head = kinds->len; blueprint->head; blueprint->head--) {
    uint32_t kind = blueprint_kind(blueprint, blueprint->head - 1);
    if (kind != ANY_KIND && !blueprint->tail_kinds[kind])
      break;
  }
}

static const Block *frame_block(const Grammar *grammar) {
  return &grammar->blocks[grammar->frame_rule];
}

static void name_kinds(Blueprint *blueprint) {
  const Grammar *grammar = blueprint->grammar;
  for (uint32_t rule = 0; rule < grammar->rule_count; rule++)
    blueprint->kind_of_rule[rule] =
        rule == grammar->frame_rule ? ANY_KIND : NO_KIND;
  for (uint32_t i = 0; i < frame_block(grammar)->alternative_count; i++) {
    const Alternative *whole = &frame_block(grammar)->alternatives[i];
    if (whole->element_count == 1 && whole->elements->kind == ELEMENT_RULE)
      blueprint->kind_of_rule[whole->elements->index] = i;
  }
}

static void mark_tail(Blueprint *blueprint, Element element, bool *seen) {
  if (element.kind == ELEMENT_TOKEN || seen[element.index])
    return;
  seen[element.index] = true;
  uint32_t kind = kind_of(blueprint, element);
  if (kind == ANY_KIND) {
    memset(blueprint->tail_kinds, true,
           frame_block(blueprint->grammar)->alternative_count);
  } else if (kind != NO_KIND) {
    blueprint->tail_kinds[kind] = true;
  } else {
    const Block *block = &blueprint->grammar->blocks[element.index];
    for (uint32_t i = 0; i < block->alternative_count; i++)
      for (uint32_t j = 0; j < block->alternatives[i].element_count; j++)
        mark_tail(blueprint, block->alternatives[i].elements[j], seen);
  }
}

static void find_tail_kinds(Blueprint *blueprint) {
  g_autofree bool *seen = g_new0(bool, blueprint->grammar->block_count);
  const Block *script = &blueprint->grammar->blocks[blueprint->script];
  for (uint32_t i = 0; i < script->alternative_count; i++) {
    const Alternative *whole = &script->alternatives[i];
    if (whole->element_count)
      mark_tail(blueprint, whole->elements[whole->element_count - 1], seen);
  }
}

static void measure_plans(Blueprint *blueprint) {
  Random random = {};
  uint32_t tails = 0;
  for (int i = 0; i < SAMPLES; i++) {
    blueprint_plan(blueprint, &random);
    uint32_t tail = blueprint->kinds->len - blueprint->head;
    tails += tail;
    blueprint->longest_tail = MAX(blueprint->longest_tail, tail);
    blueprint->longest_head = MAX(blueprint->longest_head, blueprint->head);
  }
  blueprint->usual_tail = tails / SAMPLES;
}

Blueprint blueprint_new(const Grammar *grammar, uint32_t script) {
  Blueprint blueprint = {
      .grammar = grammar,
      .script = script,
      .kind_of_rule = g_new(uint32_t, grammar->rule_count),
      .tail_kinds = g_new0(bool, frame_block(grammar)->alternative_count),
      .kinds = g_array_new(false, false, sizeof(uint32_t))};
  name_kinds(&blueprint);
  if (script != GRAMMAR_NONE)
    find_tail_kinds(&blueprint);
  measure_plans(&blueprint);
  return blueprint;
}

void blueprint_free(Blueprint *blueprint) {
  g_free(blueprint->kind_of_rule);
  g_free(blueprint->tail_kinds);
  g_array_unref(blueprint->kinds);
}
