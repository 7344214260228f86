// Findings as people and programs read them.

#ifndef HARNESS_CLI_SHOW_H
#define HARNESS_CLI_SHOW_H

#include "harness/cli/input.h"

#include <jansson.h>

// "crash", "wrong result", "hang" or "difference".
const char *show_severity(CrawlfuzzSeverity severity);
// The summary, the reproducer, both results side by side, and the details.
void show_finding(FILE *out, const CrawlfuzzFinding *finding);

// The text, and a newline if it lacks one.
void show_text(FILE *out, CrawlfuzzText text);
// As FILE:LINE:COLUMN: REASON, on standard error.
void show_note(const char *file, const Note *note);

// Bytes that are not UTF-8 become U+FFFD.
json_t *show_text_json(CrawlfuzzText text);
json_t *show_string_json(const char *string);
json_t *show_record_json(const Record *record);
// The file's name, the findings, the notes and the counts.
json_t *show_outcome_json(const char *file, const Session *session,
                          const Outcome *outcome);
// Prints an input's notes, its findings and a line of totals, or the JSON.
Status show_outcome(const Input *input, const Outcome *outcome, bool json,
                    CrawlfuzzError *error);
// Prints the value on one line of standard output, and releases it.
void show_json_line(json_t *value);

#endif
