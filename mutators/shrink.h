// Shrinks a path, or text of any grammar, for as long as a judge accepts it:
// first whole pieces (frames, statements), then their trees, to a fixed point.

#ifndef MUTATORS_SHRINK_H
#define MUTATORS_SHRINK_H

#include "grammar/grammar.h"

#include <glib.h>

// A step is one call of the judge. Zero means no limit.
typedef struct {
  uint64_t steps;
  double seconds;
} ShrinkLimit;

typedef struct {
  ShrinkLimit pieces, trees;
} ShrinkLimits;

typedef struct {
  const Grammar *grammar;
  ShrinkLimits limits;
  // Whether the candidate still shows the fault. If so, it is the new best.
  bool (*judge)(void *context, Text candidate);
  void *context;
} Shrinking;

// The judge must accept `path`. Returns the smallest that it accepted.
GString *shrink_path(const Shrinking *how, Text path);

#endif
