// What the model derives from a lowered grammar, in the order it is needed.
// These are the only code that writes to it.

#ifndef GRAMMAR_G4_ANALYSE_H
#define GRAMMAR_G4_ANALYSE_H

#include "grammar/grammar.h"

// The shortest derivations of the lexer's blocks, or of the parser's.
void analyse_costs(Grammar *grammar, bool lexer);
// Which tokens reach the parser, and which have one spelling.
void analyse_tokens(Grammar *grammar);
// Drops the tokens that never lex as themselves.
void analyse_spellings(Grammar *grammar);
bool analyse_settings(Grammar *grammar, const GrammarSettings *settings,
                      CrawlfuzzError *error);
// Fails, and says why, unless the frame rule derives some text and every rule
// that it reaches can end.
bool analyse_frame(const Grammar *grammar, CrawlfuzzError *error);
// The tables from bytes to choices.
void analyse_slots(Grammar *grammar);

#endif
