// Spells tokens by their lexer rules, and keeps only text that the lexer reads
// back as that token: no name that is a keyword, no comment that closes early.

#ifndef GRAMMAR_SPELL_H
#define GRAMMAR_SPELL_H

#include "grammar/lexer.h"
#include "grammar/random.h"

#include <glib.h>

// Each Lexeme that matches some text.
GArray *spell_lexemes(const Grammar *grammar);

// The lexer's stack of modes. It never changes, so a pointer saves it.
typedef struct Modes {
  uint32_t current;
  const struct Modes *below;
} Modes;

typedef struct Speller Speller;

Speller *speller_new(const Grammar *grammar);
void speller_free(Speller *speller);
Lexer *speller_lexer(Speller *speller);

// These three take any mode in which the token can start, and replace `out`.

bool speller_spell(Speller *speller, uint32_t type, Random *random,
                   GString *out);
// The same text for the same number; 0 gives a shortest one.
bool speller_sample(Speller *speller, uint32_t type, uint32_t number,
                    GString *out);
bool speller_accepts(Speller *speller, uint32_t type, Text text);

// These work in context. The stacks that they make are in `arena`.

// Appends a spelling that starts in `modes`, after any hidden text that it
// takes to reach a mode with that token.
bool speller_spell_from(Speller *speller, Arena *arena, const Modes *modes,
                        uint32_t type, Random *random, GString *out);
// Appends text that the mode hides, by the `nth` way to write some.
bool speller_hide(Speller *speller, uint32_t mode, uint32_t nth, GString *out);

typedef struct {
  const Modes *modes;
  size_t offset;
  bool open; // some match so far ran into the end of the text
} Reading;

// Reads on through the next token that reaches the parser, and gives its type.
uint32_t speller_read(Speller *speller, Arena *arena, Text text,
                      Reading *reading);

#endif
