// Just enough of SQLite's tokenizer to cut scripts and to compare names. It
// takes any bytes, also those of statements that our grammar cannot parse.

#ifndef HARNESS_SQL_TREE_TOKENS_H
#define HARNESS_SQL_TREE_TOKENS_H

#include "grammar/arena.h"
#include "grammar/text.h"

typedef enum {
  SQL_TOKEN_SPACE, // or a comment
  SQL_TOKEN_WORD,
  SQL_TOKEN_QUOTED,
  SQL_TOKEN_STRING,
  SQL_TOKEN_NUMBER, // or a blob
  SQL_TOKEN_SEMICOLON,
  SQL_TOKEN_SIGN,
  SQL_TOKEN_BROKEN, // a quote that is never closed, or NUL
} SqlTokenKind;

typedef struct {
  SqlTokenKind kind;
  Text text;
} SqlToken;

// Takes the first token off `rest`, which must not be empty.
SqlToken sql_next_token(Text *rest);

// What a name or string says, with doubled quotes left doubled.
Text name_unquoted(Text name);
// A name that an expression can use: there, 'x' would be a string. NULL data if
// we have none.
Text name_as_identifier(Arena *arena, Text name);
// Whether the text has this word, or a name or string that says it.
bool sql_mentions(Text sql, const char *word);
// Whether two names are the same, quotes and letter case aside.
bool name_equal(Text a, Text b);
static inline bool name_is(Text name, const char *other) {
  return name_equal(name, text_of(other));
}

#endif
