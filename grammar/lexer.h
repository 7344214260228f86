// Cuts text into tokens as ANTLR does: the longest match wins, then the
// earliest rule. Text is UTF-8, and a byte that is not reads as U+FFFD.

#ifndef GRAMMAR_LEXER_H
#define GRAMMAR_LEXER_H

#include "grammar/grammar.h"

// It builds its automaton as it meets text, so each thread needs its own.
typedef struct Lexer Lexer;

Lexer *lexer_new(const Grammar *grammar);
void lexer_free(Lexer *lexer);

typedef struct {
  const Lexeme *lexeme; // NULL if nothing matches; lives as long as the lexer
  size_t size;
  // The automaton ran off the end of the text: more text might match instead.
  bool open;
} LexerMatch;

// The one match at the start of `text`, whose end counts as EOF.
LexerMatch lexer_match(Lexer *lexer, uint32_t mode, Text text);

typedef struct {
  uint32_t type;
  uint32_t begin, end;
} Token;

// Starts on a text of less than 4 GiB, in the default mode.
void lexer_start(Lexer *lexer, Text text);
// The next token that reaches the parser. At the end that is TOKEN_EOF, and
// where no rule matches, one character of type GRAMMAR_NONE.
Token lexer_next(Lexer *lexer);

#endif
