#include "harness/cli/crawl/results.h"

#include <glib.h>
#include <stdlib.h>

// False for a value whose line a runner would take for a gap or a comment.
static bool append_value(GString *out, Text text) {
  if (!text.data)
    return false;
  size_t size = strnlen(text.data, text.size);
  for (size_t i = 0; i < size; i++)
    g_string_append_c(out, g_ascii_isprint(text.data[i]) ? text.data[i] : '@');
  g_string_append(out, size ? "\n" : "(empty)\n");
  return !size || (strspn(text.data, " ") < size && *text.data != '#');
}

// A newline sorts before all that is printable, so this goes column by column.
static int compare_rows(const void *left, const void *right) {
  return strcmp(*(char *const *)left, *(char *const *)right);
}

void results_record(Arena *arena, const char *types, const Text *values,
                    size_t value_count, Statement *statement) {
  size_t width = strlen(types), count = value_count / width;
  const char **spelled = ARENA_NEW(arena, const char *, count);
  g_autoptr(GString) lines = g_string_new(NULL);
  for (size_t row = 0; row < count; row++) {
    for (size_t i = 0; i < width; i++)
      if (!append_value(lines, *values++))
        return;
    spelled[row] = arena_copy(arena, lines->str, lines->len).data;
    g_string_truncate(lines, 0);
  }
  qsort(spelled, count, sizeof *spelled, compare_rows);
  for (size_t row = 0; row < count; row++)
    g_string_append(lines, spelled[row]);
  statement->query = arena_printf(arena, "%s rowsort", types);
  statement->results = arena_copy(arena, lines->str, lines->len);
}
