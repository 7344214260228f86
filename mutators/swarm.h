// Swarm testing: generating from a random part of the grammar makes what is
// left common enough to meet itself.

#ifndef MUTATORS_SWARM_H
#define MUTATORS_SWARM_H

#include "grammar/grammar.h"
#include "grammar/random.h"

typedef struct {
  const Grammar *grammar;
  float *weights, *chances; // the factors of a Generation
  float *exposure;          // of each alternative to being masked, up to 1
} Swarm;

Swarm swarm_new(const Grammar *grammar);
void swarm_free(Swarm *swarm);
// Draws new factors.
void swarm_draw(Swarm *swarm, Random *random);

#endif
