#include "harness/cli/crawl/sqlite_validator.h"

#include "harness/core/crash.h"
#include "harness/core/words.h"
#include "harness/sql/determinism/determinism.h"
#include "harness/sql/language/convert.h"
#include "harness/sql/tree/script.h"
#include "harness/sql/tree/tokens.h"

#include <unistd.h>

// Roomy, yet a query that never ends costs only milliseconds.
static const Budget BUDGET = {
    .steps = 300000, .length = 100000, .pattern = 1000, .program = 200000};

static Answer run(SqliteValidator *self, const char *sql) {
  return database_run(&self->workspace.database, text_of(sql), nullptr);
}

// Clearing --------------------------------------------------------------------

static void run_and_note(SqliteValidator *self, const char *sql,
                         GString *lines) {
  if (run(self, sql).ok)
    g_string_append_printf(lines, "%s\n", sql);
}

// A virtual table takes its own tables with it, so it goes before them.
static const char LIST_DROPS[] =
    "SELECT printf('DROP %s \"%w\";', upper(type), name) FROM"
    " (SELECT * FROM sqlite_temp_master UNION ALL SELECT * FROM sqlite_master)"
    " WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"
    " ORDER BY rootpage > 0, name";
static const char LIST_DETACHES[] = "SELECT printf('DETACH \"%w\";', name)"
                                    " FROM pragma_database_list WHERE seq > 1";

static void run_listed(SqliteValidator *self, const char *query,
                       GString *lines) {
  const Rows *rows =
      database_rows(&self->workspace.database, &self->arena, text_of(query));
  for (const Row *row = rows ? rows->first : nullptr; row; row = row->next)
    run_and_note(self, row->values->bytes.data, lines);
}

Text sqlite_validator_clear(SqliteValidator *self) {
  Workspace *workspace = &self->workspace;
  g_autoptr(GString) lines = g_string_new(nullptr);
  if (database_in_transaction(&workspace->database))
    run_and_note(self, "ROLLBACK;", lines);
  if (database_has_setting(&workspace->database, &self->arena, "foreign_keys"))
    run_and_note(self, "PRAGMA foreign_keys = OFF;", lines);
  run_listed(self, LIST_DROPS, lines);
  run_listed(self, LIST_DETACHES, lines);
  workspace_forget(workspace);
  workspace->has_savepoint = false;
  g_string_truncate(workspace->history, 0);
  return arena_copy(&self->arena, lines->str, lines->len);
}

// Crashing --------------------------------------------------------------------

// A signal handler takes no context.
static struct {
  const Workspace *workspace;
  Text statement; // NULL data between statements
} running;

static void report_crash(int signal_number) {
  if (!running.statement.data) {
    raise(signal_number);
    return;
  }
  crash_say(
      text_of("crawlfuzz: SQLite crashed on the last of these statements:\n"));
  HISTORY_EACH(sql, *running.workspace) {
    crash_say(text_of(sql));
    crash_say(text_of(";\n"));
  }
  crash_say(running.statement);
  crash_say(text_of("\n"));
  _exit(STATUS_ERROR);
}

// Judging ---------------------------------------------------------------------

// SQLite's messages quote names bare: "table t has no column named c".
static Text find_cause(Arena *arena, Text error, Text sql) {
  g_autoptr(GString) cause = g_string_new(" ");
  const char *colon = strstr(error.data, ": ");
  if (g_str_has_prefix(error.data, "near "))
    return text_of("syntax error");
  if (g_str_has_prefix(error.data, "unknown database "))
    return text_of("unknown database");
  g_string_append_len(cause, error.data, colon ? colon - error.data : -1);
  g_string_append_c(cause, ' ');
  while (sql.size) {
    Text name = name_unquoted(sql_next_token(&sql).text);
    bool is_keyword = name.size > 1 && g_ascii_isupper(name.data[0]) &&
                      g_ascii_isupper(name.data[1]);
    if (!is_keyword)
      g_string_replace(cause,
                       arena_printf(arena, " %.*s ", TEXT_ARGUMENTS(name)).data,
                       " … ", 1);
  }
  return arena_copy(arena, cause->str + 1, cause->len - 2);
}

static void reject(SqliteValidator *self, Statement *statement, Text sql,
                   const char *error) {
  statement->fails = true;
  statement->error = arena_copy(&self->arena, error, strlen(error));
  statement->cause = find_cause(&self->arena, statement->error, sql);
  statement->is_unparsed = g_str_has_suffix(error, "syntax error") ||
                           g_str_has_prefix(error, "unrecognized token") ||
                           g_str_equal(error, "incomplete input");
}

// Rows are expected only where SQL fixes them, so that any engine can match.
static void run_query(SqliteValidator *self, Statement *statement,
                      const Sql *tree, Text sql) {
  Database *database = &self->workspace.database;
  Rows *rows = rows_new(&self->arena);
  Answer answer =
      database_run(database, sql, statement->wants_results ? rows : nullptr);
  if (!answer.ok) {
    reject(self, statement, sql, answer.error);
    return;
  }
  if (!statement->wants_results)
    return;
  Determinism determinism = determinism_of(&self->workspace, tree);
  if (!answer.read_clock && !determinism.hazard && !determinism.is_loose)
    statement->results = rowsort_rows(database, rows);
}

// OR FAIL keeps the rows that it has written, but for the savepoint.
static void run_write(SqliteValidator *self, Statement *statement, Sql *tree,
                      Text sql) {
  Workspace *workspace = &self->workspace;
  bool was_in_transaction = database_in_transaction(&workspace->database);
  run(self, "SAVEPOINT crawlfuzz");
  Answer answer = workspace_apply(workspace, tree, sql);
  if (answer.ok)
    answer = run(self, "RELEASE crawlfuzz");
  if (answer.ok)
    return;
  reject(self, statement, sql, answer.error);
  if (was_in_transaction) {
    run(self, "ROLLBACK TO crawlfuzz");
    run(self, "RELEASE crawlfuzz");
  } else {
    run(self, "ROLLBACK");
  }
}

static void run_one(SqliteValidator *self, Statement *statement, Text sql) {
  Workspace *workspace = &self->workspace;
  Sql *tree = g_steal_pointer(&self->tree);
  if (!tree && (tree = convert_text(workspace->language, &workspace->arena, sql,
                                    nullptr)))
    workspace_bind(workspace, tree);
  if (tree && tree->kind == SQL_SELECT) {
    run_query(self, statement, tree, sql);
  } else if (tree && sql_is_write(tree)) {
    run_write(self, statement, tree, sql);
  } else {
    Answer answer = workspace_apply(workspace, tree, sql);
    if (!answer.ok)
      reject(self, statement, sql, answer.error);
  }
}

// A grammar's start rule often derives several statements.
static void run_all(SqliteValidator *self, Statement *statement) {
  Text rest = statement->text;
  if (memchr(rest.data, '\0', rest.size))
    reject(self, statement, rest, "unrecognized token: a NUL byte");
  size_t count = 0;
  for (Text sql; !statement->fails && (sql = script_next_statement(&rest)).data;
       count++)
    if (*sql.data == '.')
      reject(self, statement, sql, "near \".\": syntax error");
    else
      run_one(self, statement,
              arena_copy(&self->workspace.arena, sql.data, sql.size));
  if (count > 1 || statement->fails)
    statement->results.fits = false;
}

static bool judge(Validator *validator, Statement *statement,
                  CrawlfuzzError *) {
  SqliteValidator *self = (SqliteValidator *)validator;
  Workspace *workspace = &self->workspace;
  if (!statement->text.data)
    return true;
  arena_reset(&self->arena);
  running.statement = statement->text;
  run_all(self, statement);
  running.statement = (Text){};
  if (self->keeps_state || !workspace->history->len)
    return true;
  statement->cleanup = sqlite_validator_clear(self);
  workspace_close(workspace);
  workspace_open(workspace, self->subject.language, self->subject.engines,
                 BUDGET);
  return true;
}

static void close_validator(Validator *validator) {
  SqliteValidator *self = (SqliteValidator *)validator;
  workspace_close(&self->workspace);
  workspace_free(&self->workspace);
  subject_close(&self->subject);
  grammar_free(self->grammar);
  arena_free(&self->arena);
  g_free(self);
}

Validator *sqlite_validator_open(const Options *options,
                                 CrawlfuzzError *error) {
  char **libraries = options->session.libraries;
  if (words_count(libraries) > 1) {
    crawlfuzz_fail(error, "a crawl takes one --lib");
    return nullptr;
  }
  g_autofree SqliteValidator *self = g_new0(SqliteValidator, 1);
  self->validator = (Validator){judge, close_validator};
  self->grammar = grammar_open("sqlite", error);
  CrawlfuzzOptions subject = {self->grammar, (const char *const *)libraries,
                              words_count(libraries), nullptr};
  if (!subject_open(&self->subject, &subject, error)) {
    grammar_free(self->grammar);
    return nullptr;
  }
  workspace_open(&self->workspace, self->subject.language,
                 self->subject.engines, BUDGET);
  running.workspace = &self->workspace;
  crash_catch(report_crash, 0);
  return (Validator *)g_steal_pointer(&self);
}

SqliteValidator *sqlite_validator_of(Validator *validator) {
  return validator->judge == judge ? (SqliteValidator *)validator : nullptr;
}
