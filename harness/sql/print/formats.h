// Writes a script or a finding as a test, which fails while the bug is there.

#ifndef HARNESS_SQL_PRINT_FORMATS_H
#define HARNESS_SQL_PRINT_FORMATS_H

#include "harness/sql/print/transcript.h"

void print_c(const Transcript *transcript, const char *function, FILE *out);
void print_sqllogictest(Transcript *transcript, FILE *out);

#endif
