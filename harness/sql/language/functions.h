// What we know of SQL functions: how to call them, and what their values
// depend on.

#ifndef HARNESS_SQL_LANGUAGE_FUNCTIONS_H
#define HARNESS_SQL_LANGUAGE_FUNCTIONS_H

#include "grammar/text.h"

#include <glib.h>

typedef enum {
  FUNCTION_SCALAR,
  FUNCTION_AGGREGATE,
  FUNCTION_WINDOW, // only with OVER
  FUNCTION_TABLE,
  FUNCTION_KIND_COUNT,
} FunctionKind;

enum {
  TRAIT_COLLATES = 1 << 0, // compares its arguments, and returns one of them
  TRAIT_ADDS = 1 << 1,     // so it rounds by the order of its rows
  TRAIT_ORDERED = 1 << 2,  // its value shows the order of its rows
  TRAIT_MAKES_JSON = 1 << 3,
  TRAIT_READS_JSON = 1 << 4, // tells text from what such a function made
};

typedef struct Function {
  const char *name;
  FunctionKind kind;
  // A letter each (function_class); those after a | may be left out.
  const char *parameters;
  unsigned weight; // 0: known, but not generated
  unsigned traits;
} Function;

// Deterministic functions only. It ends with a NULL name.
extern const Function builtin_functions[];

// The dictionary's name for a parameter's values, or NULL if any value will do.
const char *function_class(char parameter);
size_t function_least_arguments(const Function *function);
size_t function_most_arguments(const Function *function);
// The letter of the parameter at a position below the most.
char function_parameter(const Function *function, size_t position);

#endif
