// Findings as people and programs read them.

#ifndef HARNESS_CLI_SHOW_H
#define HARNESS_CLI_SHOW_H

#include "harness/core/record.h"

#include <jansson.h>

// "crash", "wrong result", "hang" or "difference".
const char *show_severity(CrawlfuzzSeverity severity);
// The summary, the reproducer, both results side by side, and the details.
void show_finding(FILE *out, const CrawlfuzzFinding *finding);

// Bytes that are not UTF-8 become U+FFFD.
json_t *show_text_json(CrawlfuzzText text);
json_t *show_finding_json(const CrawlfuzzFinding *finding);
json_t *show_record_json(const Record *record);
// Prints the value on one line of standard output, and releases it.
void show_json_line(json_t *value);

#endif
