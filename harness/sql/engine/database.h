// A database in memory, on which statements run within budgets.

#ifndef HARNESS_SQL_ENGINE_DATABASE_H
#define HARNESS_SQL_ENGINE_DATABASE_H

#include "harness/sql/engine/rows.h"

// For each statement.
typedef struct {
  int64_t steps; // of bytecode
  int length;    // of a value
  int pattern;   // length of a LIKE pattern
  int program;   // length of the bytecode
} Budget;

// For what we generate, and for what users wrote.
extern const Budget budget_generated, budget_written;

typedef struct {
  const Engine *engine;
  sqlite3 *connection;
  sqlite3 *other; // what was saved, or what its opening set aside; or NULL
  bool is_reopened;
  bool has_probes; // the functions of determinism/probe.c
  Budget budget;
  uint32_t switched_off; // optimisations
  int64_t steps_left;
  uint64_t steps_taken;  // by all statements so far
  uint64_t work;         // an estimate in steps, from compiling and long runs
  CrawlfuzzRun *witness; // hears of each statement before it runs; or NULL
} Database;

typedef struct {
  bool ok;
  bool read_clock;
  bool constraint;   // it failed on one, and so may have changed something
  const char *error; // unless ok; it lives until the next statement
  uint64_t row_count, steps;
  RowHash hash;       // of the bag of rows
  uint64_t behaviour; // a hash of how it ran: its scans, sorts and work
} Answer;

// A statement that stays compiled. It borrows its text.
typedef struct {
  sqlite3_stmt *statement; // NULL if it did not compile
  Text sql;
  uint32_t switched_off;
} Program;

// Starts a line that switches optimisations off, as in the sqlite3 shell.
#define DATABASE_MASK_COMMAND ".testctrl optimizations "

// The shell's lines that copy the database, and go on in the copy. Here the
// copy is in memory.
#define DATABASE_SAVE_COMMAND ".save reopened.db"
#define DATABASE_OPEN_COMMAND ".open reopened.db"

// `database` must stay where it is until it is closed.
void database_open(Database *database, const Engine *engine, Budget budget);
void database_close(Database *database);
// Drops a saved copy, and goes back to the first connection.
void database_drop_copy(Database *database);

// All SQL here is one statement, with a NUL after its last byte. The rows go to
// `rows`, if that is not NULL.
Answer database_run(Database *database, Text sql, Rows *rows);
bool database_compiles(Database *database, Text sql);
// Runs it, and keeps its program, which must be freed before the database.
Answer database_start(Database *database, Text sql, Program *program);
Answer database_run_again(Database *database, const Program *program);
void database_free_program(Database *database, const Program *program);
// The rows, or NULL on an error.
const Rows *database_rows(Database *database, Arena *arena, Text sql);

// Calls `visit` with the name of each instruction that an EXPLAIN lists.
void database_list_program(Database *database, Text explain,
                           void (*visit)(Text opcode, void *context),
                           void *context);
// Switches off the optimisations in the mask, and switches on the rest.
void database_switch_off(Database *database, uint32_t mask);
// Whether a pragma such as "foreign_keys" is on.
bool database_has_setting(Database *database, Arena *arena, const char *pragma);
bool database_in_transaction(const Database *database);

static inline bool answers_have_equal_values(Answer a, Answer b) {
  return a.row_count == b.row_count && a.hash.values == b.hash.values;
}
static inline bool answers_agree(Answer a, Answer b) {
  return answers_have_equal_values(a, b) && a.hash.reals == b.hash.reals;
}

#endif
