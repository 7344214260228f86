#include "grammar/crawl/strategy.h"

enum {
  USUAL_SIZE = 400,
  LARGEST_SIZE = 10000,
  // Until then every token is spelled afresh.
  THRIFTY_AFTER = 1000,
};

typedef struct {
  Strategy strategy;
  Walker *walker;
  Random random;
  Generation how;
  uint32_t size;
  uint64_t count;
} RandomCrawl;

uint32_t strategy_size(const Grammar *grammar, const CrawlBounds *bounds) {
  if (bounds->size)
    return bounds->size;
  uint64_t size = USUAL_SIZE;
  for (uint32_t i = 0; i < grammar->alternative_count; i++)
    if (grammar->alternatives[i].weight > 0)
      size = MAX(size, 2 * grammar->alternatives[i].cost);
  return (uint32_t)MIN(size, (uint64_t)LARGEST_SIZE);
}

static const Node *next(Strategy *strategy) {
  RandomCrawl *crawl = (RandomCrawl *)strategy;
  Generation *how = &crawl->how;
  how->thrifty = ++crawl->count > THRIFTY_AFTER;
  how->budget += (crawl->size - how->budget + 15) / 16;
  return generate_tree(crawl->walker,
                       grammar_frame(walker_grammar(crawl->walker)), how);
}

// Where texts often fail, smaller ones do so less; `next` lets them grow back.
static void reject(Strategy *strategy) {
  ((RandomCrawl *)strategy)->how.budget /= 2;
}

static void release(Strategy *strategy) { g_free(strategy); }

Strategy *strategy_random(Walker *walker, const CrawlBounds *bounds) {
  RandomCrawl *crawl = g_new(RandomCrawl, 1);
  uint32_t size = strategy_size(walker_grammar(walker), bounds);
  *crawl = (RandomCrawl){
      .strategy = {next, reject, release, .endless = true},
      .walker = walker,
      .random = {bounds->seed},
      .how = {.random = &crawl->random, .budget = size, .depth = bounds->depth},
      .size = size};
  return &crawl->strategy;
}
