#include "harness/sql/print/rowsort.h"
#include "harness/core/words.h"

#include <inttypes.h>
#include <math.h>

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
Rowsort rowsort_values(Arena *arena, const char *types, const Text *values,
                       size_t value_count) {
  size_t width = strlen(types), count = value_count ? value_count / width : 0;
  const char **spelled = ARENA_NEW(arena, const char *, count);
  g_autoptr(GString) lines = g_string_new(nullptr);
  bool fits = true;
  for (size_t row = 0; row < count; row++) {
    for (size_t i = 0; i < width; i++)
      fits &= append_value(lines, *values++);
    spelled[row] = arena_copy(arena, lines->str, lines->len).data;
    g_string_truncate(lines, 0);
  }
  qsort(spelled, count, sizeof *spelled, words_order);
  for (size_t row = 0; row < count; row++)
    g_string_append(lines, spelled[row]);
  return (Rowsort){types, arena_copy(arena, lines->str, lines->len), fits};
}

// Runners read `I` as 32 bits, and print `R` with three decimals. Text holds
// any other value.
static char type_of_value(const Value *value) {
  if (value->type == SQLITE_INTEGER && value->integer >= INT32_MIN &&
      value->integer <= INT32_MAX)
    return 'I';
  return value->type == SQLITE_FLOAT && fabs(value->real) < 1e9 ? 'R' : 'T';
}

static char type_of_column(const Rows *rows, size_t column) {
  char type = 'I';
  for (const Row *row = rows->first; row; row = row->next)
    if (row->values[column].type != SQLITE_NULL)
      type = MAX(type, type_of_value(&row->values[column])); // I < R < T
  return type;
}

// SQLite's own rounding and encoding decide how a real or a blob reads.
static Text convert(Database *database, Arena *arena, const Value *value,
                    char type) {
  if (value->type == SQLITE_NULL)
    return text_of("NULL");
  if (value->type == SQLITE_TEXT)
    return value->bytes;
  if (value->type == SQLITE_INTEGER)
    return arena_printf(arena, "%" PRId64 "%s", value->integer,
                        type == 'R' ? ".000" : "");
  g_autoptr(GString) query =
      g_string_new(type == 'R' ? "SELECT printf('%.3f', " : "SELECT CAST(");
  value_spell(query, value);
  g_string_append(query, type == 'R' ? ")" : " AS TEXT)");
  const Rows *rows = database_rows(database, arena, text_in(query));
  return rows ? rows->first->values->bytes : (Text){};
}

Rowsort rowsort_rows(Database *database, const Rows *rows) {
  Arena *arena = rows->arena;
  char *types = arena_zeroed(arena, rows->width + 1);
  for (size_t column = 0; column < rows->width; column++)
    types[column] = type_of_column(rows, column);
  Text *values = ARENA_NEW(arena, Text, rows->count * rows->width);
  size_t count = 0;
  for (const Row *row = rows->first; row; row = row->next)
    for (size_t i = 0; i < rows->width; i++)
      values[count++] = convert(database, arena, &row->values[i], types[i]);
  return rowsort_values(arena, types, values, count);
}
