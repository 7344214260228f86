// Makes near-valid documents from valid ones.

#ifndef HARNESS_JSON_DAMAGE_H
#define HARNESS_JSON_DAMAGE_H

#include "harness/json/reference.h"

// Sets `mutant` to the valid `original` with one edit, which `bits` choose.
JsonEdit json_damage(const JsonReading *original, uint64_t bits,
                     GString *mutant);

#endif
