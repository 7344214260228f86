// A script in the format of SQLite's sqllogictest, with results spelled as its
// runner spells them.

#include "harness/sql/print/formats.h"

#include <inttypes.h>

// The runner reads a column of type I as 32 bits.
static char type_of_column(const Rows *rows, size_t column) {
  char type = 'I';
  for (const Row *row = rows->first; row; row = row->next) {
    const Value *value = &row->values[column];
    if (value->type == SQLITE_FLOAT && ABS(value->real) < 1e12)
      type = 'R';
    else if (value->type != SQLITE_NULL &&
             (value->type != SQLITE_INTEGER ||
              value->integer != (int32_t)value->integer))
      return 'T';
  }
  return type;
}

// Fifteen digits, and always a point.
static void spell_real_as_text(GString *row, double real) {
  g_autofree char *digits = g_strdup_printf("%.15g", real);
  int whole = (int)strcspn(digits, ".e");
  if (strstr(digits, "inf"))
    g_string_append(row, real < 0 ? "-Inf" : "Inf");
  else
    g_string_append_printf(row, "%.*s%s%s", whole, digits,
                           digits[whole] == '.' ? "" : ".0", digits + whole);
}

static void spell_text(GString *row, const char *text) {
  g_string_append(row, *text ? "" : "(empty)");
  for (; *text; text++)
    g_string_append_c(row, g_ascii_isprint(*text) ? *text : '@');
}

static void spell(GString *row, const Value *value, size_t column,
                  const void *types) {
  if (value->type == SQLITE_NULL)
    g_string_append(row, "NULL");
  else if (((const char *)types)[column] == 'R')
    g_string_append_printf(
        row, "%.3f",
        value->type == SQLITE_FLOAT ? value->real : (double)value->integer);
  else if (value->type == SQLITE_INTEGER)
    g_string_append_printf(row, "%" PRId64, value->integer);
  else if (value->type == SQLITE_FLOAT)
    spell_real_as_text(row, value->real);
  else
    spell_text(row, value->bytes.data);
  g_string_append_c(row, '\n');
}

static void put_query(const Entry *entry, FILE *out) {
  const Rows *rows = entry->rows;
  g_autofree char *types = g_strnfill(entry->width, 'I');
  for (size_t i = 0; i < rows->width; i++)
    types[i] = type_of_column(rows, i);
  fprintf(out, "query %s rowsort%s\n%s\n----\n", types,
          entry->kind == ENTRY_PAIRED ? " label-pair" : "", entry->sql.data);
  g_autoptr(GPtrArray) lines = print_sorted_rows(rows, spell, types);
  for (guint i = 0; i < lines->len; i++)
    fputs(lines->pdata[i], out);
}

void print_sqllogictest(const Transcript *transcript, FILE *out) {
  if (transcript->is_unsettled)
    fputs("# The two labelled queries must agree. The rows are those of the "
          "second;\n# to be sure of them, print this with --lib and a fixed "
          "SQLite.\n",
          out);
  fputs("hash-threshold 0\n", out);
  TRANSCRIPT_EACH(entry, transcript) {
    putc('\n', out);
    // A line break is left only in a quoted name, and could end the record.
    if (entry->kind == ENTRY_LEFT_OUT || strpbrk(entry->sql.data, "\r\n"))
      fputs("# Left out: a statement that this format cannot hold.\n", out);
    else if (entry->kind == ENTRY_MASK)
      fprintf(out, "# In the sqlite3 shell: " DATABASE_MASK_COMMAND "%#x\n",
              entry->mask);
    else if (entry->kind == ENTRY_PAIRED || entry->kind == ENTRY_GIVES_ROWS)
      put_query(entry, out);
    else
      fprintf(out, "statement %s\n%s\n",
              entry->kind == ENTRY_FAILS ? "error" : "ok", entry->sql.data);
  }
}
