// Writes a script or a finding as a test, which fails while the bug is there.

#ifndef HARNESS_SQL_PRINT_FORMATS_H
#define HARNESS_SQL_PRINT_FORMATS_H

#include "harness/sql/print/transcript.h"

void print_c(const Transcript *transcript, const char *function, FILE *out);
void print_sqllogictest(const Transcript *transcript, FILE *out);

// The rows as strings, sorted. `spell` appends one value to its row.
GPtrArray *print_sorted_rows(const Rows *rows,
                             void (*spell)(GString *row, const Value *value,
                                           size_t column, const void *context),
                             const void *context);

#endif
