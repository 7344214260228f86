// Numbers a grammar's rules, token types and modes.

#ifndef GRAMMAR_G4_SYMBOLS_H
#define GRAMMAR_G4_SYMBOLS_H

#include "grammar/g4/syntax.h"

#include <glib.h>

typedef struct {
  Arena *arena;
  GPtrArray *rules; // of SyntaxRule, in the model's order
  uint32_t parser_rule_count;
  GPtrArray *token_names, *mode_names;
  // From names to numbers. Tokens also go by their literals.
  GHashTable *rule_numbers, *token_numbers, *mode_numbers;
} Symbols;

// Makes a lexer rule for each literal that only parser rules spell.
Symbols symbols_collect(Arena *arena, const SyntaxFile *syntax);
void symbols_free(Symbols *symbols);
// GRAMMAR_NONE for an unknown name.
uint32_t symbols_find(GHashTable *numbers, const char *name);

#endif
