// Shrinks a path, or text of any grammar, for as long as a judge accepts it:
// first whole pieces (frames, statements), then their trees, to a fixed point.

#ifndef MUTATORS_SHRINK_H
#define MUTATORS_SHRINK_H

#include "grammar/grammar.h"

#include <glib.h>

// A step is one call of the judge.
typedef struct {
  uint64_t steps;
  double seconds;
} ShrinkCost;

// Zero means no limit.
typedef struct {
  uint64_t steps;
  double seconds;
  bool off; // skips the stage
} ShrinkLimit;

typedef struct {
  ShrinkLimit pieces, trees;
} ShrinkLimits;

typedef struct {
  ShrinkCost pieces, trees;
} ShrinkCosts;

typedef struct {
  const Grammar *grammar;
  ShrinkLimits limits;
  // Optional: adds up as the work goes, so that calls can share the limits.
  ShrinkCosts *spent;
  // Whether the candidate still shows the fault. If so, it is the new best.
  bool (*judge)(void *context, Text candidate);
  void *context;
} Shrinking;

// The judge must accept `path`. Returns the smallest that it accepted.
GString *shrink_path(const Shrinking *how, Text path);

// The same for text whose pieces derive from the frame rule. A piece that
// parses is only ever replaced by one that does. `target` may be NULL; its
// `split` and `simplify` are used.
GString *shrink_text(const Shrinking *how, const CrawlfuzzTarget *target,
                     Text text);

#endif
