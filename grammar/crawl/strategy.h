// Ways to go through the derivations of a grammar's frame rule.

#ifndef GRAMMAR_CRAWL_STRATEGY_H
#define GRAMMAR_CRAWL_STRATEGY_H

#include "grammar/generate.h"

typedef struct {
  uint64_t seed;
  // Past this many nested rules, every choice is the shortest. 0 for no bound.
  uint32_t depth;
  // random, coverage: nodes beyond the shortest derivation. 0 suits the
  // grammar.
  uint32_t size;
  // full: how often a rule may stand inside itself, and the rounds of * and +.
  uint32_t cycles, least_rounds, most_rounds;
} CrawlBounds;

typedef struct Strategy Strategy;
struct Strategy {
  // NULL at the end. The tree lives until the walker's next walk.
  const Node *(*next)(Strategy *strategy);
  // Hears that no statement came of the last tree.
  void (*reject)(Strategy *strategy);
  void (*free)(Strategy *strategy);
  bool endless;
};

// Every derivation within the bounds, once.
Strategy *strategy_full(Walker *walker, const CrawlBounds *bounds);
// Derivations by weight, without end.
Strategy *strategy_random(Walker *walker, const CrawlBounds *bounds);
// Few derivations that use every token, then every alternative, then every
// pair of an alternative and one of a rule that it names.
Strategy *strategy_coverage(Walker *walker, const CrawlBounds *bounds);

// How many derivations `strategy_full` gives: exact below 2^64. False if the
// grammar's cycles are too tangled to count through.
bool strategy_count_full(const Grammar *grammar, const CrawlBounds *bounds,
                         long double *count);

// The bounds' size, or one that lets every alternative be chosen.
uint32_t strategy_size(const Grammar *grammar, const CrawlBounds *bounds);

#endif
