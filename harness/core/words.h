// Short lists kept as one string, such as "c icnf mtr".

#ifndef HARNESS_CORE_WORDS_H
#define HARNESS_CORE_WORDS_H

#include <glib.h>
#include <stdbool.h>

// `words` may be NULL.
static inline bool words_contain(const char *words, const char *word) {
  g_auto(GStrv) list = g_strsplit(words ? words : "", " ", -1);
  return g_strv_contains((const char *const *)list, word);
}

#endif
