// The file that holds the smallest failing input so far.

#ifndef HARNESS_CLI_REDUCE_OUTPUT_H
#define HARNESS_CLI_REDUCE_OUTPUT_H

#include "grammar/text.h"
#include "mutators/shrink.h"

typedef struct {
  const char *name; // "-" is standard output
  char *file;       // NULL for a pipe or device, which gets only the result
  size_t first_size, last_size;
  ShrinkCosts spent;
} Output;

bool output_open(Output *output, const char *name, CrawlfuzzError *error);
void output_close(Output *output);

// Replaces the file atomically. A failure is left for the last write to report.
void output_step(const Output *output, Text bytes);
bool output_finish(Output *output, Text bytes, CrawlfuzzError *error);

#endif
