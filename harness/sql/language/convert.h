// Grammar trees, walked or parsed, as SQL trees.

#ifndef HARNESS_SQL_LANGUAGE_CONVERT_H
#define HARNESS_SQL_LANGUAGE_CONVERT_H

#include "harness/sql/language/language.h"

typedef struct {
  Sql *statement;  // NULL if the library lacks this kind of statement
  bool is_written; // the frame spells out every hole
  uint64_t seed;   // a hash of its choices
} Frame;

// Leaves out what the library lacks, and fills holes from the dictionary.
Frame convert_frame(Language *language, Arena *arena, const Node *tree);

// Parses one statement. The tree points into `text`. `error` may be NULL.
Sql *convert_text(Language *language, Arena *arena, Text text,
                  ParseError *error);

#endif
