// Fresh random derivations, by the grammar's weights and within a budget.

#ifndef GRAMMAR_GENERATE_H
#define GRAMMAR_GENERATE_H

#include "grammar/random.h"
#include "grammar/walk.h"

#include <glib.h>

typedef struct {
  Random *random;
  // How many nodes the tree may have beyond those of the shortest derivation.
  uint32_t budget;
  // Optional factors, for swarms. `weights` scales each alternative's weight,
  // by `grammar_alternative_id`; 0 masks it, unless it is the shortest and
  // nothing else is left. `chances` scales Block.chance, by block.
  const float *weights, *chances;
  // Mostly reuse the walker's samples of a token, which beats spelling it.
  bool thrifty;
  uint32_t depth; // as Guide.max_depth
} Generation;

// Holes get a random symbol, and tokens a random spelling. The tree lives
// until the walker's next walk, and has no spans.
Node *generate_tree(Walker *walker, Element element, const Generation *how);
// Fills a hole or a token in that way, for a guide of your own.
void generate_leaf(Walker *walker, Node *leaf, const Generation *how);
// Appends the encoding of such a tree.
void generate_tape(Walker *walker, Element element, const Generation *how,
                   GString *tape);

#endif
