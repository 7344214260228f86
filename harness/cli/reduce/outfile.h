// The file that holds the smallest failing input so far.

#ifndef HARNESS_CLI_REDUCE_OUTFILE_H
#define HARNESS_CLI_REDUCE_OUTFILE_H

#include "grammar/text.h"
#include "mutators/shrink.h"

typedef struct {
  const char *name; // "-" is standard output
  char *file;       // NULL for a pipe or device, which gets only the result
  size_t first_size, last_size;
  ShrinkCosts spent;
} Outfile;

bool outfile_open(Outfile *output, const char *name, CrawlfuzzError *error);
void outfile_close(Outfile *output);

// Replaces the file atomically. A failure is left for the last write to report.
void outfile_step(const Outfile *output, Text bytes);
bool outfile_finish(Outfile *output, Text bytes, CrawlfuzzError *error);

#endif
