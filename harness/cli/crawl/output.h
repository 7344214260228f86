// Writes statements to a file or to standard output.

#ifndef HARNESS_CLI_CRAWL_OUTPUT_H
#define HARNESS_CLI_CRAWL_OUTPUT_H

#include "harness/cli/crawl/statement.h"

typedef struct Output Output;

// `place` is FILE or FORMAT:FILE, and "-" is standard output. With no format
// there, it is `format`; if that is NULL, the file's ending decides.
Output *output_open(const char *place, const char *format,
                    CrawlfuzzError *error);
// Frees the output. False if some write failed, unless to a closed pipe.
bool output_close(Output *output, CrawlfuzzError *error);

bool output_has_results(const Output *output);
// Whether the format can hold this text as one statement.
bool output_can_hold(const Output *output, Text text);
// False once the output takes no more.
bool output_write(Output *output, const Statement *statement);
void output_flush(Output *output);
bool output_is_standard(const Output *output);

#endif
