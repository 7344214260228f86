// The SQL target's proposals to the reducer: changes that must be made in
// several places at once, or that need to know what a name or a literal is.
// They are guesses from the syntax alone. The oracle refuses the wrong ones.

#ifndef HARNESS_SQL_SIMPLIFY_SIMPLIFY_H
#define HARNESS_SQL_SIMPLIFY_SIMPLIFY_H

#include "crawlfuzz.h"

void sql_simplify(const CrawlfuzzGrammar *grammar, CrawlfuzzShrinker *shrinker,
                  CrawlfuzzStage stage);

#endif
