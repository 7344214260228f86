// A C function for SQLite's own API. The SQL goes only into string literals.

#include "harness/core/words.h"
#include "harness/sql/print/formats.h"

#include <inttypes.h>

// prelude.c.in, with @ for the function's name.
extern const char sql_c_prelude[];

static void put_literal(const char *text, FILE *out) {
  putc('"', out);
  for (const char *at = text; *at; at++) {
    // Two question marks could start a trigraph.
    if (*at == '"' || *at == '\\' || (*at == '?' && at > text && at[-1] == '?'))
      fprintf(out, "\\%c", *at);
    else if (*at == '\n')
      fputs("\\n", out);
    else
      fprintf(out, g_ascii_isprint(*at) ? "%c" : "\\%03o", (uint8_t)*at);
  }
  putc('"', out);
}

// As the prelude does, which also drops the sign of a zero.
static void spell(GString *row, const Value *value, size_t column) {
  g_string_append(row, column ? "|" : "");
  if (value->type == SQLITE_NULL) {
    g_string_append(row, "NULL");
  } else if (value->type == SQLITE_INTEGER) {
    g_string_append_printf(row, "%" PRId64, value->integer);
  } else if (value->type == SQLITE_FLOAT) {
    g_string_append_printf(row, "real %.17g", value->real + 0.0);
  } else {
    g_string_append(row, value->type == SQLITE_TEXT ? "'" : "blob '");
    for (size_t i = 0; i < value->bytes.size; i++) {
      uint8_t byte = (uint8_t)value->bytes.data[i];
      g_string_append_printf(
          row, byte >= ' ' && !strchr("%'", byte) ? "%c" : "%%%02x", byte);
    }
    g_string_append_c(row, '\'');
  }
}

static GPtrArray *sorted_lines(const Rows *rows) {
  GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
  for (const Row *row = rows->first; row; row = row->next) {
    GString *line = g_string_new(nullptr);
    for (size_t i = 0; i < rows->width; i++)
      spell(line, &row->values[i], i);
    g_ptr_array_add(lines, g_string_free(line, false));
  }
  g_ptr_array_sort(lines, words_order);
  return lines;
}

static void put_expectation(const Entry *entry, const char *function,
                            FILE *out) {
  g_autoptr(GPtrArray) rows = sorted_lines(entry->rows);
  fprintf(out, "  %s_expect(db, ", function);
  put_literal(entry->sql.data, out);
  fputs(rows->len ? "," : ", \"\"", out);
  for (guint i = 0; i < rows->len; i++) {
    g_autofree char *line = g_strconcat(rows->pdata[i], "\n", nullptr);
    fputs("\n      ", out);
    put_literal(line, out);
  }
  fputs(");\n", out);
}

// Without the right answer, the two queries can only be held to each other.
static void put_half_of_pair(const Entry *entry, bool is_first,
                             const char *function, FILE *out) {
  fprintf(out, is_first ? "  char *first = %s_rows(db, " : "  %s_expect(db, ",
          function);
  put_literal(entry->sql.data, out);
  fputs(is_first ? ");\n" : ", first);\n  free(first);\n", out);
}

void print_c(const Transcript *transcript, const char *function, FILE *out) {
  g_autoptr(GString) prelude = g_string_new(sql_c_prelude);
  g_string_replace(prelude, "@", function, 0);
  fprintf(out,
          "%svoid %s(void) {\n"
          "  sqlite3 *db = NULL;\n"
          "  assert(sqlite3_open(\":memory:\", &db) == SQLITE_OK);\n",
          prelude->str, function);
  size_t paired = 0;
  TRANSCRIPT_EACH(entry, transcript) {
    if (entry->kind == ENTRY_PAIRED && transcript->is_unsettled) {
      put_half_of_pair(entry, !paired++, function, out);
    } else if (entry->kind == ENTRY_PAIRED || entry->kind == ENTRY_GIVES_ROWS) {
      put_expectation(entry, function, out);
    } else if (entry->kind == ENTRY_MASK) {
      fprintf(out,
              "  sqlite3_test_control(SQLITE_TESTCTRL_OPTIMIZATIONS, db, "
              "%#xU);\n",
              entry->mask);
    } else if (entry->kind == ENTRY_LEFT_OUT) {
      fputs("  /* Left out: a statement that is endless, or no SQL. */\n", out);
    } else {
      fputs("  sqlite3_exec(db, ", out);
      put_literal(entry->sql.data, out);
      fputs(", NULL, NULL, NULL);\n", out);
    }
  }
  fputs("  sqlite3_close(db);\n}\n", out);
}
