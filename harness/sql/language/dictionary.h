// The entries of dictionaries/sql.dict, by name.

#ifndef HARNESS_SQL_LANGUAGE_DICTIONARY_H
#define HARNESS_SQL_LANGUAGE_DICTIONARY_H

#include "grammar/text.h"

#include <glib.h>

typedef GHashTable Dictionary;
typedef GPtrArray Words; // of strings

Dictionary *dictionary_new(void);
void dictionary_free(Dictionary *dictionary);
void dictionary_add(Dictionary *dictionary, const char *name, const char *word);
// NULL if no entry has the name.
Words *dictionary_words(Dictionary *dictionary, const char *name);

static inline Text words_pick(const Words *words, size_t choice) {
  return text_of(words->pdata[choice % words->len]);
}

#endif
