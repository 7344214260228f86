#include "harness/sql/language/dictionary.h"

extern const char sql_dictionary[];

Words *dictionary_words(Dictionary *dictionary, const char *name) {
  return g_hash_table_lookup(dictionary, name);
}

void dictionary_add(Dictionary *dictionary, const char *name,
                    const char *word) {
  Words *words = dictionary_words(dictionary, name);
  if (!words) {
    words = g_ptr_array_new_with_free_func(g_free);
    g_hash_table_insert(dictionary, g_strdup(name), words);
  }
  g_ptr_array_add(words, g_strdup(word));
}

Dictionary *dictionary_new(void) {
  Dictionary *dictionary = g_hash_table_new_full(
      g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
  g_auto(GStrv) lines = g_strsplit(sql_dictionary, "\n", -1);
  for (char **line = lines; *line; line++) {
    char *equals = strchr(*line, '=');
    if (**line == '#' || !equals)
      continue;
    *equals = '\0';
    g_autofree char *word = g_shell_unquote(equals + 1, nullptr);
    dictionary_add(dictionary, *line, word);
  }
  return dictionary;
}

void dictionary_free(Dictionary *dictionary) { g_hash_table_unref(dictionary); }
