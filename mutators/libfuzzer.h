// libFuzzer's custom mutator and crossover. Link `crawlfuzz_libfuzzer_mutator`.

#ifndef MUTATORS_LIBFUZZER_H
#define MUTATORS_LIBFUZZER_H

#include "grammar/grammar.h"
#include "mutators/leads.h"

// Call it from LLVMFuzzerInitialize. It borrows both, and `leads` may be NULL.
void libfuzzer_mutate_paths(const Grammar *grammar, Leads *leads);

#endif
