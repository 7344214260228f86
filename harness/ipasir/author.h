// Writes the trace that a path stands for.

#ifndef HARNESS_IPASIR_AUTHOR_H
#define HARNESS_IPASIR_AUTHOR_H

#include "harness/ipasir/trace.h"

typedef struct {
  Trace *trace;
  bool makes_havoc;
  uint64_t random; // seeded by the shorthand at hand
  // Plain literals choose among the variables up to this.
  int variables;
  int highest_variable;
  // A variable's name is offset + stride * variable.
  int offset, stride;
  size_t swept_names; // by all solves so far
  // Chances in 1000, after each clause of an instance.
  uint32_t solves, assumptions;
} Author;

void author_write(Trace *trace, const CrawlfuzzGrammar *grammar,
                  CrawlfuzzRun *run, bool makes_havoc);

// For instances.c: literals here are of variables, not yet of names.

// Adds a clause, and perhaps assumes and solves.
void author_add(Author *author, const int *literals, int count);

void instance_community(Author *author, int clauses);
void instance_simplifiable(Author *author, int clauses);
void instance_threshold(Author *author, int clauses);
void instance_circuit(Author *author, int clauses);

static inline int author_below(Author *author, int bound) {
  return (int)crawlfuzz_random(&author->random, (uint32_t)bound);
}

static inline int author_between(Author *author, int least, int most) {
  return least + author_below(author, most - least + 1);
}

static inline int author_signed(Author *author, int variable) {
  return author_below(author, 2) ? variable : -variable;
}

#endif
