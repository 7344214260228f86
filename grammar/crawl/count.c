// Counts what full.c would give. A rule's count depends on the rules around it
// only if it lies on a cycle; either way it is computed once.

#include "grammar/crawl/strategy.h"

enum { MAX_KNOWN = 1 << 19 };

typedef struct {
  uint64_t key;
  long double count;
} Known;

typedef struct {
  const Grammar *grammar;
  const CrawlBounds *bounds;
  GHashTable *known;
  uint32_t *inside;  // by rule: how often the count is inside it
  uint32_t *entered; // by rule: its outermost depth, while `inside`
  uint32_t depth;
  uint64_t around;     // a hash of `inside`
  uint32_t shallowest; // the least depth of a rule that was met again
  bool gave_up;
} Counter;

static uint64_t hash_of(uint64_t value) {
  return random_next(&(Random){value});
}

// Infinity times 0 is still no derivation.
static long double product(long double a, long double b) {
  return a == 0 || b == 0 ? 0 : a * b;
}

static long double count_element(Counter *counter, Element element);

static long double count_alternative(Counter *counter,
                                     const Alternative *alternative) {
  long double count = alternative->weight > 0;
  for (uint32_t i = 0; i < alternative->element_count && count > 0; i++)
    count = product(count, count_element(counter, alternative->elements[i]));
  return count;
}

static long double count_block(Counter *counter, const Block *block) {
  long double count = 0;
  for (uint32_t i = 0; i < block->alternative_count; i++)
    count += count_alternative(counter, &block->alternatives[i]);
  return count;
}

static long double count_repeat(Counter *counter, const Block *block) {
  const CrawlBounds *bounds = counter->bounds;
  long double once = count_block(counter, block);
  uint32_t least = !block->optional, most = least;
  if (block->chance > 0 && once > 0) {
    most = block->loops ? MAX(least, bounds->most_rounds) : 1;
    least = block->loops ? MAX(least, bounds->least_rounds) : 0;
  }
  long double count = 0, power = 1;
  for (uint32_t rounds = 0; rounds <= most; rounds++) {
    count += rounds >= least ? power : 0;
    power = product(power, once);
  }
  return count;
}

// Returns whether the count holds whatever rules are around.
static bool count_afresh(Counter *counter, uint32_t rule, long double *count) {
  uint32_t shallowest = counter->shallowest, depth = ++counter->depth;
  if (!counter->inside[rule]++)
    counter->entered[rule] = depth;
  counter->around += hash_of(rule);
  counter->shallowest = GRAMMAR_NONE;
  *count = count_block(counter, &counter->grammar->blocks[rule]);
  bool alone = counter->shallowest > depth;
  counter->shallowest = MIN(counter->shallowest, shallowest);
  counter->around -= hash_of(rule);
  counter->inside[rule]--;
  counter->depth--;
  return alone;
}

static long double count_rule(Counter *counter, uint32_t rule) {
  if (counter->inside[rule])
    counter->shallowest = MIN(counter->shallowest, counter->entered[rule]);
  if (counter->inside[rule] > counter->bounds->cycles || counter->gave_up)
    return 0;
  uint64_t depth = counter->bounds->depth ? counter->depth : 0;
  if (depth && depth >= counter->bounds->depth)
    return 1;
  uint64_t alone = hash_of(~(depth << 32 | rule));
  uint64_t within = hash_of(alone + counter->around);
  Known *known = g_hash_table_lookup(counter->known, &alone);
  if (!known && (known = g_hash_table_lookup(counter->known, &within)))
    counter->shallowest = 0;
  if (known)
    return known->count;
  known = g_new(Known, 1);
  known->key = count_afresh(counter, rule, &known->count) ? alone : within;
  g_hash_table_add(counter->known, known);
  counter->gave_up |= g_hash_table_size(counter->known) > MAX_KNOWN;
  return known->count;
}

static long double count_element(Counter *counter, Element element) {
  if (!grammar_descends(counter->grammar, element))
    return 1;
  if (element.kind == ELEMENT_RULE)
    return count_rule(counter, element.index);
  const Block *block = &counter->grammar->blocks[element.index];
  return element.kind == ELEMENT_REPEAT ? count_repeat(counter, block)
                                        : count_block(counter, block);
}

bool strategy_count_full(const Grammar *grammar, const CrawlBounds *bounds,
                         long double *count) {
  g_autoptr(GHashTable) known =
      g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, nullptr);
  g_autofree uint32_t *inside = g_new0(uint32_t, grammar->parser_rule_count);
  g_autofree uint32_t *entered = g_new0(uint32_t, grammar->parser_rule_count);
  Counter counter = {.grammar = grammar,
                     .bounds = bounds,
                     .known = known,
                     .inside = inside,
                     .entered = entered};
  *count = count_element(&counter, grammar_frame(grammar));
  return !counter.gave_up;
}
