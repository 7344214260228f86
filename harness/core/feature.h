// Feedback beyond edges: a fixed number of slots that a run can touch. The
// grammar's alternatives have the first ones, and targets' hashes share the
// rest.

#ifndef HARNESS_CORE_FEATURE_H
#define HARNESS_CORE_FEATURE_H

#include "grammar/grammar.h"
#include "grammar/random.h"

enum { FEATURE_SLOTS = 1 << 15, ALTERNATIVE_SLOTS = 1 << 12 };

static inline uint32_t feature_of_alternative(const Grammar *grammar,
                                              uint32_t block, uint32_t choice) {
  const Alternative *alternative = &grammar->blocks[block].alternatives[choice];
  return grammar_alternative_id(grammar, alternative) % ALTERNATIVE_SLOTS;
}

// The hash may be a weak one, such as a small number.
static inline uint32_t feature_of_hash(uint64_t hash) {
  return ALTERNATIVE_SLOTS +
         random_below(&(Random){hash}, FEATURE_SLOTS - ALTERNATIVE_SLOTS);
}

#endif
