// What the commands share. To add one, write its file and list it in
// commands.c. To add an option, give it a field here and a row in
// option_table.c.

#ifndef HARNESS_CLI_CLI_H
#define HARNESS_CLI_CLI_H

#include "harness/core/session.h"

typedef enum { STATUS_CLEAN, STATUS_FOUND, STATUS_ERROR } Status;

typedef struct {
  const char *rule, *strategy, *format, *loops, *prefix, *suffix, *validate;
  char **skips, **outputs, **rejected, **tokens, **predicates, **weights;
  uint64_t limit, depth, size, cycles;
  bool stats, unique, count;
} CrawlOptions;

// An option that was not given is zero, unless its row has a default.
typedef struct {
  char **operands; // ends in NULL
  size_t operand_count;
  char **given; // the names of the options, likewise
  SessionOptions session;
  uint64_t seed;
  bool json;
  const char *out, *rule;
  double timeout;

  CrawlOptions crawl;
  // fuzz, triage, merge and gate
  double time;
  uint64_t runs, jobs;
  const char *engine, *mutation, *seeds;
  char **engine_options, **ignore, **releases;

  // print
  const char *as, *function_name;

  // reduce
  const char *test;
  uint64_t statement_steps, ast_steps;
  double statement_seconds, ast_seconds;

  // import
  bool skip_failing;

  // equiv, disambiguate and witness
  const char *dialect, *condition;
  uint64_t group_range;
  bool most, no_solver;

  // replay
  bool crash_on_failure;
} Options;

typedef struct {
  const char *name;
  // Such as "FILE --out FILE". `FILE...` allows several operands.
  const char *usage;
  const char *summary;
  const char *example;
  // With STATUS_ERROR, the caller prints `error`.
  Status (*run)(const Options *options, CrawlfuzzError *error);
} Command;

// Ends in NULL.
extern const Command *const commands[];

// Whether the option of this name was on the command line.
bool options_given(const Options *options, const char *name);

#endif
