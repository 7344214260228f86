#include "harness/sql/check/trial.h"
#include "harness/sql/determinism/determinism.h"
#include "harness/sql/language/convert.h"
#include "harness/sql/tree/script.h"
#include "harness/sql/tree/tokens.h"

enum { MOST_ROWS_SHOWN = 12 };

Trial trial_new(void) {
  return (Trial){.steps = g_array_new(false, false, sizeof(Step))};
}

void trial_free(Trial *trial) { g_array_unref(trial->steps); }

void trial_add(Trial *trial, Arena *arena, StepRole role, Text sql) {
  Step step = {role, script_flatten(arena, sql)};
  g_array_append_val(trial->steps, step);
}

static Step *step_at(const Trial *trial, guint index) {
  return &g_array_index(trial->steps, Step, index);
}

static bool looks_like_query(Text sql) {
  Text word = sql_next_token(&sql).text;
  return name_is(word, "SELECT") || name_is(word, "VALUES") ||
         name_is(word, "WITH");
}

// A write that begins with WITH gets this, so that it is not taken for a query.
#define WRITE_MARK "/* write */ "

void trial_read(Trial *trial, Arena *arena, Text reproducer) {
  g_autoptr(GArray) queries = g_array_new(false, false, sizeof(guint));
  const char *start = reproducer.data;
  size_t mark = strlen(WRITE_MARK);
  for (Text sql; (sql = script_next_statement(&reproducer)).data;) {
    bool is_marked = (size_t)(sql.data - start) >= mark &&
                     !memcmp(sql.data - mark, WRITE_MARK, mark);
    if (looks_like_query(sql) && !is_marked)
      g_array_append_val(queries, trial->steps->len);
    trial_add(trial, arena, STEP_HISTORY, sql);
  }
  for (guint i = queries->len < 2 ? queries->len : queries->len - 2;
       i < queries->len; i++)
    step_at(trial, g_array_index(queries, guint, i))->role = STEP_QUERY;
  trial->trusts_pair = true;
}

static Determinism judge_step(Trial *trial, Workspace *workspace, Text sql) {
  Sql *tree =
      convert_text(workspace->language, &workspace->arena, sql, nullptr);
  Determinism determinism = {.hazard = "we cannot parse it"};
  if (tree) {
    workspace_bind(workspace, tree);
    determinism = determinism_of(workspace, tree);
  }
  if (!trial->trusts_pair && !trial->doubt)
    trial->doubt = determinism.hazard;
  return determinism;
}

static void note_answer(Trial *trial, Arena *arena, Answer answer) {
  if (!trial->doubt && !answer.ok)
    trial->doubt = arena_printf(arena, "%s", answer.error).data;
  if (!trial->doubt && answer.read_clock)
    trial->doubt = "it reads the clock";
}

static void run_change(Trial *trial, Workspace *workspace, const Step *step) {
  if (step->role == STEP_WRITE)
    judge_step(trial, workspace, step->sql);
  Answer answer = database_run(&workspace->database, step->sql, nullptr);
  workspace->is_stale = true;
  if (step->role != STEP_HISTORY)
    note_answer(trial, &workspace->arena, answer);
  // Some hazards, such as the largest rowid, come with the write itself.
  if (step->role == STEP_WRITE && strcasestr(step->sql.data, " INTO "))
    judge_step(trial, workspace, step->sql);
}

void trial_run(Trial *trial, Workspace *workspace) {
  Answer answers[2];
  size_t count = 0;
  bool is_loose = false;
  for (guint i = 0; i < trial->steps->len && !trial->doubt; i++) {
    const Step *step = step_at(trial, i);
    if (step->role != STEP_QUERY) {
      run_change(trial, workspace, step);
      continue;
    }
    Rows *rows = rows_new(&workspace->arena);
    trial->rows[count] = rows;
    answers[count] = database_run(&workspace->database, step->sql, rows);
    note_answer(trial, &workspace->arena, answers[count++]);
    if (!trial->doubt)
      is_loose |= judge_step(trial, workspace, step->sql).is_loose;
  }
  if (count < 2 && !trial->doubt)
    trial->doubt = "it does not end in two queries";
  trial->fails = !trial->doubt && !answers_agree(answers[0], answers[1]) &&
                 !(is_loose && rows_loose_hash(trial->rows[0]) ==
                                   rows_loose_hash(trial->rows[1]));
}

void trial_write(const Trial *trial, GString *script) {
  size_t count = 0;
  for (guint i = 0; i < trial->steps->len; i++) {
    const Step *step = step_at(trial, i);
    bool is_query = step->role == STEP_QUERY;
    g_string_append_printf(script, "%s%s%s\n",
                           !is_query && looks_like_query(step->sql) ? WRITE_MARK
                                                                    : "",
                           step->sql.data, step->sql.data[0] == '.' ? "" : ";");
    if (is_query)
      g_string_append_printf(
          script, "-- %s\n",
          rows_spell(trial->rows[count++], " ", MOST_ROWS_SHOWN).data);
  }
}
