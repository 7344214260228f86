// The interface of libcrawlfuzz_mutator.so: mutation of text in any ANTLR4
// grammar, for a fuzzing harness of your own.

#ifndef CRAWLFUZZ_MUTATOR_H
#define CRAWLFUZZ_MUTATOR_H

#include "crawlfuzz.h"

#ifdef __cplusplus
extern "C" {
#endif

// Each thread needs its own.
typedef struct CrawlfuzzMutator CrawlfuzzMutator;

// `grammars` names a .g4 file, or several with ':' between them. Texts derive
// from `rule`; NULL means the first.
CrawlfuzzMutator *crawlfuzz_mutator_open(const char *grammars, const char *rule,
                                         CrawlfuzzError *error);
void crawlfuzz_mutator_close(CrawlfuzzMutator *mutator);

// A text of the grammar that resembles `text` and may have parts of `other`.
// Either may be empty, and counts as empty if it does not parse. The result
// depends only on the arguments and lives until the next call; it is empty if
// no mutant fitted in `max_size`.
CrawlfuzzText crawlfuzz_mutate(CrawlfuzzMutator *mutator, CrawlfuzzText text,
                               CrawlfuzzText other, size_t max_size,
                               uint64_t seed);

// The library defines libFuzzer's custom mutator and crossover. They use this
// mutator, or else one for $CRAWLFUZZ_GRAMMAR and $CRAWLFUZZ_RULE.
void crawlfuzz_libfuzzer_use(CrawlfuzzMutator *mutator);

#ifdef __cplusplus
}
#endif

#endif
