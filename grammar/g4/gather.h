// Finds the files of one grammar, and merges them.

#ifndef GRAMMAR_G4_GATHER_H
#define GRAMMAR_G4_GATHER_H

#include "grammar/g4/syntax.h"

// The result is in `arena`, with the importer's rules and options first and
// overridden rules gone. Of several parser grammars, the one that defines
// `wanted_rule` (which may be NULL) is taken.
SyntaxFile *g4_gather(Arena *arena, const GrammarSource *sources, size_t count,
                      const char *wanted_rule, CrawlfuzzError *error);

#endif
