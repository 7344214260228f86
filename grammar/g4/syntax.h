// A .g4 file as it is written, with no name resolved.

#ifndef GRAMMAR_G4_SYNTAX_H
#define GRAMMAR_G4_SYNTAX_H

#include "grammar/grammar.h"

// An item of any list of names: an import, a token, an option, a command.
typedef struct SyntaxName {
  struct SyntaxName *next;
  const char *name;
  const char *value; // or NULL
  const char *file;
  uint32_t line;
} SyntaxName;

typedef enum {
  SYNTAX_NAME,    // text
  SYNTAX_LITERAL, // text, with its quotes and escapes
  SYNTAX_RANGE,   // text..last
  SYNTAX_SET,     // text, with its brackets and escapes
  SYNTAX_ANY,
  SYNTAX_NOT,    // of alternatives
  SYNTAX_BLOCK,  // of alternatives
  SYNTAX_REPEAT, // of alternatives
} SyntaxKind;

typedef struct SyntaxAlternative SyntaxAlternative;

typedef struct SyntaxElement {
  struct SyntaxElement *next;
  SyntaxKind kind;
  uint32_t line;
  const char *text, *last;
  SyntaxAlternative *alternatives;
  bool optional, loops, lazy;
} SyntaxElement;

struct SyntaxAlternative {
  SyntaxAlternative *next;
  SyntaxElement *elements;
  SyntaxName *options, *predicates, *commands;
  const char *label;
};

typedef struct SyntaxRule {
  struct SyntaxRule *next;
  const char *name, *file;
  const char *mode; // or NULL
  RuleKind kind;
  bool has_action;
  SyntaxName *options;
  SyntaxElement body;
} SyntaxRule;

typedef struct {
  const char *name, *file;
  bool is_lexer;
  uint64_t hash;
  SyntaxName *options, *imports, *tokens;
  SyntaxRule *rules;
  Text *sources; // of the files merged into it
  uint32_t source_count;
} SyntaxFile;

// The result is in `arena`. It keeps `file`, and a copy of `text`.
SyntaxFile *syntax_read(Arena *arena, const char *file, Text text,
                        CrawlfuzzError *error);

// A rule of one element: a lexer rule for a literal, else a parser rule.
SyntaxRule *syntax_rule_of(Arena *arena, const char *name, const char *file,
                           SyntaxElement only);

const SyntaxName *syntax_find(const SyntaxName *list, const char *name);
// Whether the name is a token's, by its capital letter.
bool syntax_names_token(const char *name);

#endif
