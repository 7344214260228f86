// What is unusual about a trace. Each trait has a cure: a rewriting that is rid
// of it and leaves the last solve the same question. A fault needs the traits
// whose cure hides it, and these tell one fault from another.

#ifndef HARNESS_IPASIR_TRAITS_H
#define HARNESS_IPASIR_TRAITS_H

#include "harness/ipasir/trace.h"

// Such as "a tautology"; NULL past the last.
const char *trait_name(size_t trait);
// A new trace, or NULL if this one lacks the trait.
Trace *trait_cure(size_t trait, const Trace *trace);

#endif
