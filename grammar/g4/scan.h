// Cuts a .g4 file into words. After the first error it gives only WORD_END, so
// its callers need not check each step.

#ifndef GRAMMAR_G4_SCAN_H
#define GRAMMAR_G4_SCAN_H

#include "grammar/text.h"

// Punctuation is its own character.
typedef enum {
  WORD_END = 256,
  WORD_NAME,
  WORD_NUMBER,
  WORD_STRING,   // 'text'
  WORD_BRACKETS, // a character set, or a rule's arguments
  WORD_CODE,     // { action }
  WORD_SECTION,  // `options`, `tokens` or `channels`, with the { after it
  WORD_RANGE,    // ..
  WORD_ARROW,    // ->
  WORD_APPEND,   // +=
} WordKind;

typedef struct {
  const char *file;
  const char *cursor, *end;
  uint32_t cursor_line;
  bool in_lexer_rule; // where brackets hold characters, not code
  uint64_t hash;      // of the words so far
  CrawlfuzzError *error;
  bool failed;

  // The current word.
  int kind;
  Text text;
  uint32_t line;
} Scanner;

Scanner scanner_start(const char *file, Text text, CrawlfuzzError *error);
void scanner_advance(Scanner *scanner);
// Blames the current word's line.
[[gnu::format(printf, 2, 3)]]
void scanner_fail(Scanner *scanner, const char *format, ...);

// Sets "file:line: message", and returns false.
[[gnu::format(printf, 4, 5)]]
bool g4_fail(CrawlfuzzError *error, const char *file, uint32_t line,
             const char *format, ...);

#endif
