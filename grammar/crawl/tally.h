// What of a grammar its frame rule can reach, and how often trees use it.

#ifndef GRAMMAR_CRAWL_TALLY_H
#define GRAMMAR_CRAWL_TALLY_H

#include "grammar/grammar.h"

typedef struct {
  bool reachable;
  uint64_t uses;
} Usage;

typedef struct {
  const Grammar *grammar;
  Usage *tokens, *blocks, *alternatives; // by type, index and id
} Tally;

Tally tally_new(const Grammar *grammar);
void tally_free(Tally *tally);
void tally_add(Tally *tally, const Node *tree);

#endif
