// What is asked: a schema with its constraints, and queries over it. Every
// input format ends as SQL here.

#ifndef HARNESS_SQL_EQUIV_PROBLEM_H
#define HARNESS_SQL_EQUIV_PROBLEM_H

#include "grammar/arena.h"
#include "grammar/text.h"

#include <glib.h>

typedef enum { DIALECT_SQLITE, DIALECT_MYSQL, DIALECT_COUNT } Dialect;

// Why a problem has no answer: it is wrong, or we do not know what it means.
typedef struct {
  CrawlfuzzError error;
  bool is_unsupported;
} Trouble;

// Both return false.
#define trouble_invalid(trouble, ...)                                          \
  ((trouble)->is_unsupported = false,                                          \
   crawlfuzz_fail(&(trouble)->error, __VA_ARGS__))
#define trouble_unsupported(trouble, ...)                                      \
  ((trouble)->is_unsupported = true,                                           \
   crawlfuzz_fail(&(trouble)->error, __VA_ARGS__))

// SQL, and where it came from.
typedef struct {
  const char *source; // such as "a.sql" or "batch.jsonl:7: query 2"
  const char *start;  // of the source's text, which holds `text`
  Text text;
} Passage;

// The parts of a constraint that the search can meet by construction. They are
// only advice: the schema and the rules decide what is valid.
typedef struct {
  const char *table, *column;
  const char *parent_table, *parent_column; // of a foreign key, or NULL
  bool null_needs_parent;
  int step; // 1 or -1 if it rises or falls from row to row
  bool is_consecutive;
} Advice;

typedef struct {
  Arena arena;
  const char *source;
  Dialect dialect;
  Passage schema;  // CREATE statements
  GArray *rules;   // of Passage: queries that give a row on an invalid database
  GArray *advice;  // of Advice
  GArray *queries; // of Passage
  Passage condition;  // for a witness; NULL text for none
  size_t group_range; // how far from even a split may be
} Problem;

void problem_init(Problem *problem, const char *source, Dialect dialect);
void problem_clear(Problem *problem);
// Both copy what they are given.
Passage problem_passage(Problem *problem, const char *source, Text text);
// Adds each statement of the text as a query.
bool problem_add_queries(Problem *problem, const char *source, Text text,
                         Trouble *trouble);

// "source:line:column" of a position in the passage; NULL means its start.
const char *passage_place(Arena *arena, const Passage *passage, const char *at);

const char *dialect_name(Dialect dialect);
bool dialect_read(const char *name, Dialect *dialect);
// The content between two of these quotes, any of which inside it is doubled.
Text text_quoted(Arena *arena, const char *quote, const char *content);
// The name of a table or column as SQL, in quotes if it needs them.
const char *dialect_quote(Dialect dialect, Arena *arena, const char *name);

#endif
