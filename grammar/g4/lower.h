// Resolves a grammar's names and lays it out as the model's arrays.

#ifndef GRAMMAR_G4_LOWER_H
#define GRAMMAR_G4_LOWER_H

#include "grammar/g4/syntax.h"

// Fills all of `grammar` but what analyse.h derives. The model keeps the
// syntax's strings.
bool g4_lower(Grammar *grammar, const SyntaxFile *syntax,
              const GrammarSettings *settings, CrawlfuzzError *error);

#endif
