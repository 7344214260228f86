// An odometer over the walk's decisions: each walk replays the last one up to
// its final decision that has another option, and takes the first option of
// every decision after that. Options that lead to a dead end are never taken,
// so each walk gives a derivation.

#include "grammar/crawl/strategy.h"
#include "grammar/vector.h"

typedef struct {
  uint32_t taken;
  uint32_t following; // the option to take next time, or GRAMMAR_NONE
} Decision;

// What one search for a way out knows of a block.
typedef struct {
  uint64_t visited, ends; // the numbers of a pass and of a search
} Mark;

typedef struct {
  Guide guide;
  Walker *walker;
  const Grammar *grammar;
  CrawlBounds bounds;
  Random random;
  bool started;

  VECTOR(Decision) decisions;
  uint32_t position;
  uint32_t *inside; // by rule: how often the walk is inside it

  Mark *marks;
  uint64_t search, pass;
  bool learned;
} Odometer;

typedef struct {
  Strategy strategy;
  Odometer odometer;
} FullCrawl;

// Dead ends ------------------------------------------------------------------

static bool block_ends(Odometer *odometer, uint32_t index);

static bool elements_end(Odometer *odometer, const Alternative *alternative) {
  const Grammar *grammar = odometer->grammar;
  if (alternative->weight == 0)
    return false;
  for (uint32_t i = 0; i < alternative->element_count; i++) {
    Element element = alternative->elements[i];
    if (grammar_descends(grammar, element) &&
        !grammar->blocks[element.index].optional &&
        !block_ends(odometer, element.index))
      return false;
  }
  return true;
}

// A shortest way out repeats no rule, so only used-up rules can bar it.
static bool block_ends(Odometer *odometer, uint32_t index) {
  Mark *mark = &odometer->marks[index];
  if (mark->ends == odometer->search || mark->visited == odometer->pass)
    return mark->ends == odometer->search;
  mark->visited = odometer->pass;
  if (index < odometer->grammar->parser_rule_count &&
      odometer->inside[index] > odometer->bounds.cycles)
    return false;
  const Block *block = &odometer->grammar->blocks[index];
  for (uint32_t i = 0; i < block->alternative_count; i++) {
    uint32_t choice = (block->shortest + i) % block->alternative_count;
    if (elements_end(odometer, &block->alternatives[choice])) {
      mark->ends = odometer->search;
      return odometer->learned = true;
    }
  }
  return false;
}

// A pass takes blocks that it is still inside as endless, so it is repeated
// while it learns of more that end.
static bool alternative_ends(Odometer *odometer,
                             const Alternative *alternative) {
  do {
    odometer->pass++;
    odometer->learned = false;
    if (elements_end(odometer, alternative))
      return true;
  } while (odometer->learned);
  return false;
}

static uint32_t first_option(Odometer *odometer, const Block *block,
                             uint32_t from) {
  odometer->search++;
  for (uint32_t choice = from; choice < block->alternative_count; choice++)
    if (alternative_ends(odometer, &block->alternatives[choice]))
      return choice;
  return GRAMMAR_NONE;
}

// Decisions ------------------------------------------------------------------

static uint32_t decide(Odometer *odometer, const Block *block) {
  uint32_t position = odometer->position++;
  if (position + 1 < odometer->decisions.count)
    return odometer->decisions.items[position].taken;
  if (position == odometer->decisions.count)
    VECTOR_ADD(odometer->decisions).taken = first_option(odometer, block, 0);
  Decision *decision = &VECTOR_LAST(odometer->decisions);
  decision->following = first_option(odometer, block, decision->taken + 1);
  return decision->taken;
}

static uint32_t choose(Guide *guide, const Block *block) {
  Odometer *odometer = (Odometer *)guide;
  if (block == &odometer->grammar->blocks[block->rule])
    odometer->inside[block->rule]++;
  if (block->alternative_count == 1)
    return 0;
  return decide(odometer, block);
}

static void leave(Guide *guide, const Block *block) {
  Odometer *odometer = (Odometer *)guide;
  if (block == &odometer->grammar->blocks[block->rule])
    odometer->inside[block->rule]--;
}

static bool repeat(Guide *guide, const Block *block, uint32_t rounds) {
  Odometer *odometer = (Odometer *)guide;
  const CrawlBounds *bounds = &odometer->bounds;
  if (block->chance == 0 || (block->loops && rounds >= bounds->most_rounds))
    return false;
  uint32_t position = odometer->position++;
  if (position == odometer->decisions.count) {
    bool possible = first_option(odometer, block, 0) != GRAMMAR_NONE;
    bool compulsory = block->loops && rounds < bounds->least_rounds;
    VECTOR_ADD(odometer->decisions) = (Decision){
        possible && compulsory, possible && !compulsory ? 1 : GRAMMAR_NONE};
  }
  return odometer->decisions.items[position].taken;
}

static void fill(Guide *guide, Node *leaf) {
  Odometer *odometer = (Odometer *)guide;
  Generation how = {.random = &odometer->random, .thrifty = true};
  generate_leaf(odometer->walker, leaf, &how);
}

static bool advance(Odometer *odometer) {
  while (odometer->decisions.count &&
         VECTOR_LAST(odometer->decisions).following == GRAMMAR_NONE)
    odometer->decisions.count--;
  if (!odometer->decisions.count)
    return false;
  Decision *last = &VECTOR_LAST(odometer->decisions);
  *last = (Decision){last->following, GRAMMAR_NONE};
  return true;
}

static const Node *next(Strategy *strategy) {
  Odometer *odometer = &((FullCrawl *)strategy)->odometer;
  if (odometer->started && !advance(odometer))
    return nullptr;
  odometer->started = true;
  odometer->position = 0;
  return walk_guided(odometer->walker, grammar_frame(odometer->grammar),
                     &odometer->guide);
}

static void reject(Strategy *) {}

static void release(Strategy *strategy) {
  Odometer *odometer = &((FullCrawl *)strategy)->odometer;
  g_free(odometer->decisions.items);
  g_free(odometer->inside);
  g_free(odometer->marks);
  g_free(strategy);
}

Strategy *strategy_full(Walker *walker, const CrawlBounds *bounds) {
  const Grammar *grammar = walker_grammar(walker);
  FullCrawl *crawl = g_new(FullCrawl, 1);
  *crawl = (FullCrawl){
      .strategy = {next, reject, release, .endless = false},
      .odometer = {.guide = {choose, repeat, fill, leave, bounds->depth},
                   .walker = walker,
                   .grammar = grammar,
                   .bounds = *bounds,
                   .random = {bounds->seed},
                   .inside = g_new0(uint32_t, grammar->parser_rule_count),
                   .marks = g_new0(Mark, grammar->block_count)}};
  return &crawl->strategy;
}
