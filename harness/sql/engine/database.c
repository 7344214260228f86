#include "harness/sql/engine/database.h"
#include "harness/sql/engine/sandbox.h"

#include <glib.h>
#include <stdlib.h>

enum { STEPS_PER_CALL = 500, TRIGGER_DEPTH = 50 };
// Compiling takes about as long as this many steps for each byte.
enum { STEPS_PER_BYTE = 3 };

const Budget budget_generated = {
    .steps = 12000, .length = 10000, .pattern = 100, .program = 20000};
const Budget budget_written = {.steps = 30000000,
                               .length = 50000000,
                               .pattern = 1000,
                               .program = 20000000};

static int spend_steps(void *context) {
  Database *database = context;
  database->work += STEPS_PER_CALL;
  return (database->steps_left -= STEPS_PER_CALL) < 0;
}

static sqlite3 *new_connection(Database *database) {
  const Engine *engine = database->engine;
  Budget budget = database->budget;
  sqlite3 *connection = nullptr;
  engine->open_v2(":memory:", &connection,
                  SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
  // With this on, SQL could call a function at any address.
  engine->db_config(connection, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, 0,
                    nullptr);
  engine->db_config(connection, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0,
                    nullptr);
  engine->limit(connection, SQLITE_LIMIT_LENGTH, budget.length);
  engine->limit(connection, SQLITE_LIMIT_LIKE_PATTERN_LENGTH, budget.pattern);
  engine->limit(connection, SQLITE_LIMIT_VDBE_OP, budget.program);
  engine->limit(connection, SQLITE_LIMIT_TRIGGER_DEPTH, TRIGGER_DEPTH);
  engine->exec(connection, "PRAGMA temp_store = MEMORY", nullptr, nullptr,
               nullptr);
  if (engine->hook)
    engine->hook(connection);
  engine->progress_handler(connection, STEPS_PER_CALL, spend_steps, database);
  return connection;
}

void database_open(Database *database, const Engine *engine, Budget budget) {
  *database = (Database){.engine = engine, .budget = budget};
  engine->randomness(0, nullptr); // starts the sequence again
  database->connection = new_connection(database);
}

static void swap_connections(Database *database) {
  sqlite3 *other = database->other;
  database->other = database->connection;
  database->connection = other;
  database->is_reopened = !database->is_reopened;
  database->has_probes = false;
}

void database_drop_copy(Database *database) {
  if (database->is_reopened)
    swap_connections(database);
  database->engine->close(g_steal_pointer(&database->other));
}

void database_close(Database *database) {
  database_drop_copy(database);
  database->engine->close(database->connection);
}

[[gnu::format(printf, 2, 3)]]
static void tell_witness(const Database *database, const char *format, ...) {
  if (!database->witness)
    return;
  va_list values;
  va_start(values, format);
  g_autofree char *step = g_strdup_vprintf(format, values);
  va_end(values);
  crawlfuzz_step(database->witness, text_of(step));
}

static int prepare(Database *database, Text sql, sqlite3_stmt **statement) {
  database->steps_left = database->budget.steps;
  database->work += STEPS_PER_BYTE * sql.size;
  // Counting the NUL spares SQLite a copy.
  return database->engine->prepare_v2(database->connection, sql.data,
                                      (int)sql.size + 1, statement, nullptr);
}

static uint64_t behaviour_of(const Engine *engine, sqlite3_stmt *statement) {
  static const int counters[] = {
      SQLITE_STMTSTATUS_FULLSCAN_STEP, SQLITE_STMTSTATUS_SORT,
      SQLITE_STMTSTATUS_AUTOINDEX, SQLITE_STMTSTATUS_VM_STEP};
  uint64_t behaviour = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(counters); i++) {
    int count = engine->stmt_status(statement, counters[i], false);
    behaviour = behaviour << 8 | g_bit_storage((gulong)count + 1) / 2;
  }
  return behaviour;
}

static int read_rows(Database *database, sqlite3_stmt *statement,
                     Answer *answer, Rows *rows) {
  const Engine *engine = database->engine;
  if (rows)
    rows->width = (size_t)engine->column_count(statement);
  int status;
  while ((status = engine->step(statement)) == SQLITE_ROW) {
    answer->row_count++;
    RowHash hash = row_hash(engine, statement);
    answer->hash.values += hash.values;
    answer->hash.reals += hash.reals;
    if (rows)
      rows_append(rows, engine, statement);
  }
  answer->behaviour = behaviour_of(engine, statement);
  answer->steps =
      (unsigned)engine->stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, true);
  database->steps_taken += answer->steps;
  return status == SQLITE_DONE ? SQLITE_OK : status;
}

void database_switch_off(Database *database, uint32_t mask) {
  if (mask == database->switched_off)
    return;
  database->switched_off = mask;
  tell_witness(database, DATABASE_MASK_COMMAND "%#x", mask);
  database->engine->test_control(SQLITE_TESTCTRL_OPTIMIZATIONS,
                                 database->connection, mask);
}

static Answer save_copy(Database *database) {
  const Engine *engine = database->engine;
  database->other = new_connection(database);
  sqlite3_backup *backup = engine->backup_init(database->other, "main",
                                               database->connection, "main");
  bool ok = backup && engine->backup_step(backup, -1) == SQLITE_DONE;
  engine->backup_finish(backup);
  return (Answer){.ok = ok, .error = "the database cannot be copied just now"};
}

static Answer run_command(Database *database, Text line) {
  if (g_str_equal(line.data, DATABASE_SAVE_COMMAND) && !database->other)
    return save_copy(database);
  if (g_str_equal(line.data, DATABASE_OPEN_COMMAND) && database->other &&
      !database->is_reopened) {
    swap_connections(database);
    return (Answer){.ok = true};
  }
  if (!g_str_has_prefix(line.data, DATABASE_MASK_COMMAND))
    return (Answer){.error = "a command of the sqlite3 shell"};
  unsigned long mask =
      strtoul(line.data + strlen(DATABASE_MASK_COMMAND), nullptr, 0);
  database_switch_off(database, (uint32_t)mask);
  return (Answer){.ok = true};
}

static Answer answer_of(Database *database, sqlite3_stmt *statement, int status,
                        Rows *rows) {
  const Engine *engine = database->engine;
  uint64_t clock_reads = sandbox_clock_reads();
  Answer answer = {};
  if (statement)
    status = read_rows(database, statement, &answer, rows);
  engine->reset(statement);
  answer.ok = status == SQLITE_OK;
  answer.constraint = status == SQLITE_CONSTRAINT;
  answer.read_clock = sandbox_clock_reads() != clock_reads;
  if (!answer.ok)
    answer.error = status == SQLITE_INTERRUPT
                       ? "it ran past the step budget"
                       : engine->errmsg(database->connection);
  return answer;
}

static Answer start(Database *database, Text sql, Program *program,
                    Rows *rows) {
  tell_witness(database, "%s", sql.data);
  *program = (Program){.sql = sql, .switched_off = database->switched_off};
  int status = prepare(database, sql, &program->statement);
  return answer_of(database, program->statement, status, rows);
}

Answer database_start(Database *database, Text sql, Program *program) {
  return start(database, sql, program, nullptr);
}

// The mask matters if SQLite compiles it again, and to a witness.
Answer database_run_again(Database *database, const Program *program) {
  database_switch_off(database, program->switched_off);
  tell_witness(database, "%s", program->sql.data);
  database->steps_left = database->budget.steps;
  Answer answer =
      answer_of(database, program->statement, SQLITE_ERROR, nullptr);
  database_switch_off(database, 0);
  return answer;
}

void database_free_program(Database *database, const Program *program) {
  database->engine->finalize(program->statement);
}

Answer database_run(Database *database, Text sql, Rows *rows) {
  if (sql.data[0] == '.')
    return run_command(database, sql);
  Program program;
  Answer answer = start(database, sql, &program, rows);
  database_free_program(database, &program);
  return answer;
}

bool database_compiles(Database *database, Text sql) {
  tell_witness(database, "EXPLAIN %s", sql.data);
  sqlite3_stmt *statement = nullptr;
  int status = prepare(database, sql, &statement);
  database->engine->finalize(statement);
  return status == SQLITE_OK;
}

void database_list_program(Database *database, Text explain,
                           void (*visit)(Text opcode, void *context),
                           void *context) {
  const Engine *engine = database->engine;
  sqlite3_stmt *statement = nullptr;
  prepare(database, explain, &statement);
  while (statement && engine->step(statement) == SQLITE_ROW)
    visit(text_of((const char *)engine->value_text(
              engine->column_value(statement, 1))),
          context);
  engine->finalize(statement);
}

const Rows *database_rows(Database *database, Arena *arena, Text sql) {
  Rows *rows = rows_new(arena);
  return database_run(database, sql, rows).ok ? rows : nullptr;
}

bool database_has_setting(Database *database, Arena *arena,
                          const char *pragma) {
  const Rows *rows =
      database_rows(database, arena, arena_printf(arena, "PRAGMA %s", pragma));
  return rows && rows->first && rows->first->values[0].integer;
}

bool database_in_transaction(const Database *database) {
  return !database->engine->get_autocommit(database->connection);
}
