// libFuzzer's custom mutator and crossover. Link `crawlfuzz_libfuzzer_mutator`.

#ifndef MUTATORS_LIBFUZZER_H
#define MUTATORS_LIBFUZZER_H

#include "grammar/grammar.h"

// Call it from LLVMFuzzerInitialize. The grammar must outlive the fuzzing.
void libfuzzer_mutate_paths(const Grammar *grammar);

#endif
