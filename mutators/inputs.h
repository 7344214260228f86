// Mutation of the inputs that an engine keeps: paths for the harness of a
// target, and plain text for any other.

#ifndef MUTATORS_INPUTS_H
#define MUTATORS_INPUTS_H

#include "crawlfuzz_mutator.h"
#include "grammar/grammar.h"
#include "mutators/leads.h"

// Borrows both. `leads` may be NULL.
CrawlfuzzMutator *inputs_of_paths(const Grammar *grammar, Leads *leads);
// As CRAWLFUZZ_TARGET, _GRAMMAR and _RULE ask. An engine has no way to hear of
// an error, so this prints it and exits.
CrawlfuzzMutator *inputs_from_environment(void);

// A smaller input, or an empty one. It lives until the next call.
Text inputs_trim(CrawlfuzzMutator *mutator, Text input, uint64_t seed);

#endif
