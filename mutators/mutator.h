// Mutation of paths. It knows the grammar and nothing of what a path means.

#ifndef MUTATORS_MUTATOR_H
#define MUTATORS_MUTATOR_H

#include "grammar/grammar.h"
#include "mutators/leads.h"

typedef struct Mutator Mutator;

Mutator *mutator_new(const Grammar *grammar);
// For paths of exactly one frame.
Mutator *mutator_new_single(const Grammar *grammar);
void mutator_free(Mutator *mutator);

// Each result depends only on the arguments, and lives until the next call.

// A new path from the grammar's blueprint, or of one frame if it has none.
Text mutator_fresh(Mutator *mutator, size_t max_size, uint64_t seed);
// A mutant of any bytes. It may take material from `other`, which may be empty.
Text mutator_mutate(Mutator *mutator, Text path, Text other, size_t max_size,
                    uint64_t seed);
// A mutant of the lead's path that is full of variants of its frame.
Text mutator_follow(Mutator *mutator, Lead lead, Lead other, size_t max_size,
                    uint64_t seed);
// The path less a frame or a subtree; empty if it finds nothing to remove.
Text mutator_trim(Mutator *mutator, Text path, uint64_t seed);

#endif
