// A script in the format of SQLite's sqllogictest.

#include "harness/sql/print/formats.h"
#include "harness/sql/print/rowsort.h"

static void put_query(Database *database, const Entry *entry, FILE *out) {
  Rowsort rows = rowsort_rows(database, entry->rows);
  bool is_paired = entry->kind == ENTRY_PAIRED;
  // Without their rows, a finding's two queries would test nothing.
  if (rows.fits || is_paired)
    fprintf(out, "query %s rowsort%s\n%s\n----\n%s", rows.types,
            is_paired ? " label-pair" : "", entry->sql.data, rows.lines.data);
  else
    fprintf(out, "statement ok\n%s\n", entry->sql.data);
}

void print_sqllogictest(Transcript *transcript, FILE *out) {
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
      put_query(&transcript->workspace.database, entry, out);
    else
      fprintf(out, "statement %s\n%s\n",
              entry->kind == ENTRY_FAILS ? "error" : "ok", entry->sql.data);
  }
}
