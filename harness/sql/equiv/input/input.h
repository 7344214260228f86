// Problems from files: JSON in Polygon's or VeriEQL's format, or plain SQL.

#ifndef HARNESS_SQL_EQUIV_INPUT_INPUT_H
#define HARNESS_SQL_EQUIV_INPUT_INPUT_H

#include "harness/sql/equiv/problem.h"

#include <jansson.h>

// JSON objects, one after another.
typedef struct {
  const char *name;
  Text rest;
  size_t line; // on which `rest` starts
} Batch;

Batch batch_open(const char *name, Text contents);
// Moves to the next problem, if there is one.
bool batch_has_more(Batch *batch);
// The next object, or NULL if it is broken. Either way the batch moves past it.
json_t *batch_take(Batch *batch, Trouble *trouble);

// Both fill a problem that has been initialised.
bool problem_read_json(Problem *problem, const json_t *json, Trouble *trouble);
// `names` ends in NULL. The first file has the schema, and the rest queries.
bool problem_read_files(Problem *problem, char *const *names, Trouble *trouble);

#endif
