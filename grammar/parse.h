// Text to the tree that a walk would give for it.
//
// Every text that the grammar derives is parsed. Of several trees, it gives the
// one that takes the earliest alternatives and the longest greedy loops.
//
// In a rule that begins with itself, earlier alternatives bind tighter, and a
// prefix operator may stand as any operand (`a = NOT b`). An operand that is
// not its alternative's last element takes a looser operator only if it must,
// so `x BETWEEN a AND b AND c` and `a LIKE b AND c` group as in SQL.
//
// Left recursion through other rules, which ANTLR refuses, is a last resort: it
// is taken only if the text has no tree without it, and has no precedence.

#ifndef GRAMMAR_PARSE_H
#define GRAMMAR_PARSE_H

#include "grammar/grammar.h"

enum {
  PARSE_MAX_DEPTH = 10000, // nodes from the root of a tree to a leaf
  PARSE_MAX_SIZE = 1 << 28 // bytes of text
};

// It keeps its memory between texts. Each thread needs its own.
typedef struct Parser Parser;

typedef struct {
  Text token;            // the offender, inside the text; empty at its end
  uint32_t line, column; // from 1; columns count characters
  CrawlfuzzError cause;  // such as `unexpected "FORM"`; it gives no position
} ParseError;

Parser *parser_new(const Grammar *grammar);
void parser_free(Parser *parser);

// Parses all of `text` as the parser rule `rule`, or returns NULL. The tree
// lives until the next call, and points into `text`.
//
// Spans run from a node's first token to its last; a node without tokens has
// an empty span where the token before it ends. A TOKEN or HOLE holds its span
// as `text`, except that a hole without tokens holds symbol 0.
const Node *parser_parse(Parser *parser, uint32_t rule, Text text,
                         ParseError *error);

#endif
