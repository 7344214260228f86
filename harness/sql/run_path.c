// Reifies each frame of a path, and runs it.

#include "harness/sql/check/feedback.h"
#include "harness/sql/language/convert.h"
#include "harness/sql/run.h"
#include "harness/sql/tree/render.h"
#include "harness/sql/tree/script.h"

enum { FRAMES_BETWEEN_CLEARINGS = 512 };

// A frame that spells out every hole came from text, and keeps its meaning if
// it can.
static Frame reify(Workspace *workspace, const Node *tree) {
  Frame frame = convert_frame(workspace->language, &workspace->arena, tree);
  if (frame.statement && frame.is_written) {
    workspace_bind(workspace, frame.statement);
    bool is_always_valid = frame.statement->kind >= SQL_BEGIN &&
                           frame.statement->kind <= SQL_VACUUM;
    if (!is_always_valid &&
        database_compiles(&workspace->database, frame.statement->text))
      return frame;
    frame = convert_frame(workspace->language, &workspace->arena, tree);
    frame.is_written = false;
  }
  if (frame.statement &&
      !workspace_repair(workspace, frame.statement, frame.seed))
    frame.statement = nullptr;
  return frame;
}

static void announce(Check *check, Text sql) {
  crawlfuzz_counts(check->run)->statements++;
  if (crawlfuzz_echoes(check->run))
    crawlfuzz_echo(check->run,
                   arena_printf(check->arena, "%s;",
                                script_flatten(check->arena, sql).data));
}

static void record(Check *check, const Specimen *specimen) {
  crawlfuzz_counts(check->run)->statements_ok += specimen->answer.ok;
  if (!specimen->answer.ok)
    crawlfuzz_note(check->run, 0, 0, specimen->answer.error);
  feedback_give(check, specimen);
}

static void run_query(Schedule *schedule, Sql *query, Effort effort) {
  Check *check = &schedule->check;
  if (effort == EFFORT_THOROUGH)
    schedule_flush(schedule, EFFORT_SAMPLE);
  announce(check, query->text);
  Specimen *specimen = schedule_query(schedule, query, query->text);
  record(check, specimen);
  CrawlfuzzCounts *counts = crawlfuzz_counts(check->run);
  counts->queries += specimen->answer.ok;
  counts->queries_with_rows +=
      specimen->answer.ok && specimen->answer.row_count;
  schedule_check(schedule, specimen, effort);
  if (effort == EFFORT_THOROUGH)
    schedule_flush(schedule, effort);
}

static void run_change(Schedule *schedule, Sql *statement, Effort effort) {
  Check *check = &schedule->check;
  if (statement->kind == SQL_SEQUENCE) {
    SQL_EACH(step, statement) { run_change(schedule, step, effort); }
    return;
  }
  Text sql =
      statement->parent ? sql_render(check->arena, statement) : statement->text;
  announce(check, sql);
  Specimen specimen = specimen_of(statement, sql);
  schedule_check(schedule, &specimen, effort);
  specimen.answer = schedule_change(schedule, statement, sql);
  record(check, &specimen);
}

static void run_refill(Schedule *schedule, Sql *refill) {
  Check *check = &schedule->check;
  SQL_EACH(write, refill) {
    Specimen specimen = specimen_of(write, sql_render(check->arena, write));
    announce(check, specimen.text);
    specimen.answer = schedule_refill(schedule, write, specimen.text);
    record(check, &specimen);
  }
  schedule_repeat(schedule);
}

void run_path(Schedule *schedule) {
  Check *check = &schedule->check;
  size_t count = 0;
  for (const Node *tree; (tree = crawlfuzz_next_frame(check->run));) {
    if (++count % FRAMES_BETWEEN_CLEARINGS == 0)
      schedule_clear(schedule);
    Frame frame = reify(&check->workspace, tree);
    // A finding's path ends in its statement, and must show the fault again.
    Effort effort = frame.is_written && !crawlfuzz_has_more_frames(check->run)
                        ? EFFORT_THOROUGH
                        : EFFORT_SAMPLE;
    if (!frame.statement)
      crawlfuzz_counts(check->run)->skipped++;
    else if (frame.statement->kind == SQL_SELECT)
      run_query(schedule, frame.statement, effort);
    else if (frame.statement->kind == SQL_REFILL)
      run_refill(schedule, frame.statement);
    else
      run_change(schedule, frame.statement, effort);
  }
}
