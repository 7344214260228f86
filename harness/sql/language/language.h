// The SQL that one library speaks: the grammar, less what the library lacks,
// with its functions and the values worth trying.

#ifndef HARNESS_SQL_LANGUAGE_LANGUAGE_H
#define HARNESS_SQL_LANGUAGE_LANGUAGE_H

#include "grammar/parse.h"
#include "harness/sql/engine/database.h"
#include "harness/sql/language/dictionary.h"
#include "harness/sql/language/functions.h"
#include "harness/sql/tree/tree.h"

typedef struct {
  bool lacking;
  const char *substitute; // what to write instead, or NULL
  const Words *words;     // of a hole, or NULL
} RuleUse;

typedef struct {
  const Grammar *grammar;
  Parser *parser;
  uint8_t *kinds; // by alternative; SQL_KIND_COUNT if it gives no node
  RuleUse *rules;
  Dictionary *dictionary;
  GPtrArray *functions;                    // all that the library has
  GPtrArray *choices[FUNCTION_KIND_COUNT]; // each as often as its weight
  GPtrArray *stack;                        // scratch for conversion
  Arena arena;
} Language;

// Asks the database what it has. `without` names the features, grammar rules,
// functions and modules to leave out, and ends in NULL. It is NULL itself for a
// language that will only be read.
Language *language_new(const Grammar *grammar, Database *database,
                       const char *const *without, CrawlfuzzError *error);
void language_free(Language *language);

// NULL for a function that is unknown or not deterministic.
const Function *language_function(const Language *language, Text name,
                                  size_t argument_count);
Text language_word(const Language *language, const char *name, size_t choice);

#endif
