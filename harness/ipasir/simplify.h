// Smaller traces that dropping calls and literals would not reach.

#ifndef HARNESS_IPASIR_SIMPLIFY_H
#define HARNESS_IPASIR_SIMPLIFY_H

#include <crawlfuzz.h>

void sat_simplify(const CrawlfuzzGrammar *grammar, CrawlfuzzShrinker *shrinker,
                  CrawlfuzzStage stage);

#endif
