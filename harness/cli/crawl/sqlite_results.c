#include "harness/cli/crawl/sqlite_results.h"

#include "harness/cli/crawl/results.h"

#include <inttypes.h>
#include <math.h>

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
  return rows ? rows->first->values->bytes : (Text){0};
}

void sqlite_results_record(Database *database, const Rows *rows,
                           Statement *statement) {
  Arena *arena = rows->arena;
  char *types = arena_zeroed(arena, rows->width + 1);
  for (size_t column = 0; column < rows->width; column++)
    types[column] = type_of_column(rows, column);
  Text *values = ARENA_NEW(arena, Text, rows->count * rows->width);
  size_t count = 0;
  for (const Row *row = rows->first; row; row = row->next)
    for (size_t i = 0; i < rows->width; i++)
      values[count++] = convert(database, arena, &row->values[i], types[i]);
  results_record(arena, types, values, count, statement);
}
