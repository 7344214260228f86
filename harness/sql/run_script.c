// Runs a user's statements as they were written, with every oracle that fits.

#include "harness/sql/determinism/determinism.h"
#include "harness/sql/language/convert.h"
#include "harness/sql/run.h"
#include "harness/sql/tree/script.h"

// The catalog is read again after each, so a large one makes them rarer.
enum { BYTES_BETWEEN_CLEARINGS = 1 << 17, MORE_FOR_EACH_OBJECT = 256 };

typedef struct {
  Schedule *schedule;
  bool tells;
  CrawlfuzzCounts ignored, *counts;
  const char *at; // how far `line` and `column` have been counted
  size_t line, column;
} Reader;

static void note(Reader *reader, const char *at, const char *reason) {
  for (; reader->at < at; reader->at++) {
    reader->line += *reader->at == '\n';
    reader->column = *reader->at == '\n'
                         ? 1
                         : reader->column + ((*reader->at & 0xC0) != 0x80);
  }
  if (reader->tells)
    crawlfuzz_note(reader->schedule->check.run, reader->line, reader->column,
                   reason);
}

static void skip(Reader *reader, const char *at, const char *why,
                 const char *reason) {
  reader->counts->skipped++;
  note(reader, at,
       arena_printf(reader->schedule->check.arena, "%s: %s", why, reason).data);
}

static void record(Reader *reader, const char *at, Answer answer) {
  reader->counts->statements_ok += answer.ok;
  if (!answer.ok)
    note(reader, at, answer.error);
}

static void run_query(Reader *reader, const char *at, Sql *tree, Text sql) {
  Schedule *schedule = reader->schedule;
  Specimen *specimen = schedule_query(schedule, tree, sql);
  record(reader, at, specimen->answer);
  if (!specimen->answer.ok)
    return;
  const char *hazard =
      specimen->answer.read_clock
          ? "it reads the clock"
          : determinism_of(&schedule->check.workspace, tree).hazard;
  if ((specimen->is_settled = hazard)) {
    skip(reader, at, "not checked", hazard);
    return;
  }
  reader->counts->queries++;
  reader->counts->queries_with_rows += specimen->answer.row_count > 0;
  schedule_check(schedule, specimen, EFFORT_THOROUGH);
}

static void run_statement(Reader *reader, Text written) {
  Schedule *schedule = reader->schedule;
  Workspace *workspace = &schedule->check.workspace;
  Text sql = arena_copy(&workspace->arena, written.data, written.size);
  reader->counts->statements++;
  if (reader->tells && crawlfuzz_echoes(schedule->check.run))
    crawlfuzz_echo(schedule->check.run,
                   arena_printf(&workspace->arena, "%s;",
                                script_flatten(&workspace->arena, sql).data));
  if (memchr(sql.data, '\0', sql.size)) {
    skip(reader, written.data, "not run", "it holds a NUL byte");
    return;
  }
  ParseError error;
  Sql *tree = convert_text(workspace->language, &workspace->arena, sql, &error);
  if (tree)
    workspace_bind(workspace, tree);
  if (tree && tree->kind == SQL_SELECT) {
    run_query(reader, written.data, tree, sql);
    return;
  }
  Specimen specimen = specimen_of(tree, sql);
  if (tree)
    schedule_check(schedule, &specimen, EFFORT_THOROUGH);
  Answer answer = schedule_change(schedule, tree, sql);
  if (tree) {
    record(reader, written.data, answer);
    return;
  }
  reader->counts->statements_ok += answer.ok;
  size_t offset = error.token.data ? (size_t)(error.token.data - sql.data) : 0;
  skip(reader, written.data + offset, "cannot parse", error.cause.message);
}

void run_script(Schedule *schedule, Text script, bool tells) {
  Reader reader = {.schedule = schedule,
                   .tells = tells,
                   .at = script.data,
                   .line = 1,
                   .column = 1};
  reader.counts =
      tells ? crawlfuzz_counts(schedule->check.run) : &reader.ignored;
  const char *cleared = script.data;
  for (Text written; (written = script_next_statement(&script)).data;) {
    if ((size_t)(written.data - cleared) >
        BYTES_BETWEEN_CLEARINGS +
            MORE_FOR_EACH_OBJECT * schedule->check.workspace.catalog.count) {
      schedule_clear(schedule);
      cleared = written.data;
    }
    if (written.data[0] == '.')
      note(&reader, written.data, "left out: a command of the sqlite3 shell");
    else
      run_statement(&reader, written);
  }
}
