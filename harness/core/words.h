// Short lists of strings, and plurals.

#ifndef HARNESS_CORE_WORDS_H
#define HARNESS_CORE_WORDS_H

#include <glib.h>

// `list` ends in NULL, or is NULL.
static inline size_t words_count(char **list) {
  return list ? g_strv_length(list) : 0;
}

// `words` is one string, such as "c icnf mtr", or NULL.
static inline bool words_contain(const char *words, const char *word) {
  g_auto(GStrv) list = g_strsplit(words ? words : "", " ", -1);
  return g_strv_contains((const char *const *)list, word);
}

// For sorting an array of strings.
static inline int words_order(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

// The ending of a regular English noun, for a count of any type.
#define WORDS_PLURAL(count) ((count) == 1 ? "" : "s")

#endif
