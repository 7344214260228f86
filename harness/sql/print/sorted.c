#include "harness/sql/print/formats.h"

static int compare_strings(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *print_sorted_rows(const Rows *rows,
                             void (*spell)(GString *row, const Value *value,
                                           size_t column, const void *context),
                             const void *context) {
  GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
  for (const Row *row = rows->first; row; row = row->next) {
    GString *line = g_string_new(NULL);
    for (size_t i = 0; i < rows->width; i++)
      spell(line, &row->values[i], i, context);
    g_ptr_array_add(lines, g_string_free(line, false));
  }
  g_ptr_array_sort(lines, compare_strings);
  return lines;
}
