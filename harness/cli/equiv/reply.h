// Prints the answer to one problem, for people or as a line of JSON.

#ifndef HARNESS_CLI_EQUIV_REPLY_H
#define HARNESS_CLI_EQUIV_REPLY_H

#include "harness/sql/equiv/equiv.h"

#include <jansson.h>

typedef struct {
  json_t *id; // or NULL
  const Problem *problem;
  Goal goal;
  const Solution *solution; // NULL after trouble
  const Trouble *trouble;
  double seconds, cpu_seconds;
} Reply;

const char *reply_verdict(const Reply *reply);
// One sentence on what was found, or on what was searched. Free it with g_free.
char *reply_summary(const Reply *reply);
void reply_print_text(const Reply *reply);
void reply_print_json(const Reply *reply);

#endif
