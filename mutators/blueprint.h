// The grammar's `script` rule: which frames a good path has, in what order.
//
// A frame's kind is its alternative of the frame rule. The kinds that the
// script's last element can give are those of a path's tail.

#ifndef MUTATORS_BLUEPRINT_H
#define MUTATORS_BLUEPRINT_H

#include "grammar/grammar.h"
#include "grammar/random.h"

#include <glib.h>

#define ANY_KIND GRAMMAR_NONE

typedef struct {
  const Grammar *grammar;
  uint32_t script; // or GRAMMAR_NONE: then a plan is one frame of head
  uint32_t *kind_of_rule;
  bool *tail_kinds;
  // Lengths of plans, in frames.
  uint32_t usual_tail, longest_tail, longest_head;
  // The last plan. Its kinds from `head` on are the tail.
  GArray *kinds;
  uint32_t head;
} Blueprint;

Blueprint blueprint_new(const Grammar *grammar, uint32_t script);
void blueprint_free(Blueprint *blueprint);
// Draws a new plan.
void blueprint_plan(Blueprint *blueprint, Random *random);

static inline uint32_t blueprint_kind(const Blueprint *blueprint,
                                      uint32_t position) {
  return g_array_index(blueprint->kinds, uint32_t, position);
}

#endif
