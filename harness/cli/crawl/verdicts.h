// What a validator accepted and rejected, with its errors grouped by cause.

#ifndef HARNESS_CLI_CRAWL_VERDICTS_H
#define HARNESS_CLI_CRAWL_VERDICTS_H

#include "harness/cli/crawl/statement.h"

#include <stdio.h>

typedef struct Verdicts Verdicts;

Verdicts *verdicts_new(void);
void verdicts_free(Verdicts *verdicts);
void verdicts_add(Verdicts *verdicts, const Statement *statement);
// The commonest cause comes first, each with its shortest statement.
void verdicts_print(FILE *out, const Verdicts *verdicts, bool as_json);

#endif
