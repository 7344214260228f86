#include "harness/sql/check/report.h"
#include "harness/sql/check/cause.h"
#include "harness/sql/check/trial.h"
#include "harness/sql/determinism/determinism.h"
#include "harness/sql/oracles/oracle.h"
#include "harness/sql/tree/render.h"
#include "harness/sql/tree/script.h"
#include "harness/sql/tree/tokens.h"

enum { MOST_ROWS_KEPT = 100 };

Text report_input(Check *check) {
  g_autoptr(GString) input = g_string_new(nullptr);
  HISTORY_EACH(sql, check->workspace) {
    g_string_append_printf(input, "%s;\n",
                           script_flatten(check->arena, text_of(sql)).data);
  }
  if (check->specimen->tree)
    g_string_append_printf(
        input, "%s;\n",
        script_flatten(check->arena, check->specimen->text).data);
  return arena_copy(check->arena, input->str, input->len);
}

static void add_steps(Trial *trial, Arena *arena, const Sql *steps) {
  if (steps && steps->kind == SQL_SEQUENCE)
    SQL_EACH(step, steps) { add_steps(trial, arena, step); }
  else if (steps)
    trial_add(trial, arena, sql_is_write(steps) ? STEP_WRITE : STEP_CHANGE,
              sql_render(arena, steps));
}

static bool is_write(Text sql) {
  Text verb = sql_next_token(&sql).text;
  return name_is(verb, "INSERT") || name_is(verb, "REPLACE") ||
         name_is(verb, "UPDATE") || name_is(verb, "DELETE") ||
         name_is(verb, "WITH");
}

// Two libraries each build a database of their own, so for them the history
// must be free of hazards too.
static Trial trial_of(Check *check, const Pair *pair, bool judges_history) {
  Arena *arena = check->arena;
  Trial trial = trial_new();
  HISTORY_EACH(sql, check->workspace) {
    trial_add(&trial, arena,
              judges_history && is_write(text_of(sql)) ? STEP_WRITE
                                                       : STEP_HISTORY,
              text_of(sql));
  }
  add_steps(&trial, arena, pair->setup);
  add_steps(&trial, arena, pair->before);
  trial_add(&trial, arena, STEP_QUERY, sql_render(arena, pair->left));
  if (pair->switched_off)
    trial_add(
        &trial, arena, STEP_CHANGE,
        arena_printf(arena, DATABASE_MASK_COMMAND "%#x", pair->switched_off));
  add_steps(&trial, arena, pair->between);
  trial_add(&trial, arena, STEP_QUERY, sql_render(arena, pair->right));
  return trial;
}

static void hold(Check *check, Trial *trial, const Engine *engine) {
  workspace_open(&check->courtroom, check->subject->language, engine,
                 budget_written);
  trial_run(trial, &check->courtroom);
  workspace_close(&check->courtroom);
}

static void publish(Check *check, const Trial *trial,
                    CrawlfuzzFinding finding) {
  g_autoptr(GString) script = g_string_new(nullptr);
  trial_write(trial, script);
  finding.reproducer = (Text){script->str, script->len};
  finding.actual = rows_spell(trial->rows[0], "\n", MOST_ROWS_KEPT);
  finding.expected = rows_spell(trial->rows[1], "\n", MOST_ROWS_KEPT);
  check->finding_count++;
  crawlfuzz_report(check->run, &finding);
}

static Text plan_of(Check *check) {
  const Rows *rows =
      check_rows(check, sql_text(check->arena, "EXPLAIN QUERY PLAN $",
                                 check_original(check)));
  g_autoptr(GString) plan = g_string_new(nullptr);
  for (const Row *row = rows ? rows->first : nullptr; row; row = row->next)
    g_string_append_printf(plan, "%s\n", row->values[3].bytes.data);
  return arena_copy(check->arena, plan->str, plan->len);
}

bool report_is_ambiguous(Check *check) {
  return check->specimen->is_settled =
             check->workspace.taint ||
             (check->specimen->tree &&
              determinism_of(&check->workspace, check->specimen->tree).hazard);
}

static void report(Check *check, const Pair *pair, CrawlfuzzFinding finding) {
  const Engine *engine = check->workspace.database.engine;
  finding.oracle = oracles[check->oracle]->about.name;
  finding.signature = cause_signature(check);
  if ((check->specimen->is_settled =
           crawlfuzz_dismiss(check->run, finding.oracle, finding.signature)))
    return;
  Trial trial = trial_of(check, pair, finding.severity == CRAWLFUZZ_DIFFERENCE);
  trial.trusts_pair = !check->specimen->tree;
  hold(check, &trial, engine);
  if ((check->specimen->is_settled = trial.fails)) {
    CrawlfuzzDetail plan = {"plan", {}};
    finding.input = report_input(check);
    finding.details = &plan;
    if (crawlfuzz_explains(check->run)) {
      finding.cause = cause_describe(check);
      finding.detail_count = check->specimen->tree != nullptr;
      plan.value = check->specimen->tree ? plan_of(check) : plan.value;
    }
    publish(check, &trial, finding);
  }
  trial_free(&trial);
}

void report_mismatch(Check *check, const Pair *pair) {
  if (report_is_ambiguous(check))
    return;
  const char *summary =
      arena_printf(check->arena, "SQLite %s breaks the rule that %s",
                   check->workspace.database.engine->libversion(),
                   oracles[check->oracle]->about.summary)
          .data;
  report(check, pair,
         (CrawlfuzzFinding){.severity = CRAWLFUZZ_WRONG_RESULT,
                            .summary = summary});
}

void report_difference(Check *check, const Pair *pair, const Engine *other) {
  const char *summary =
      arena_printf(check->arena, "SQLite %s and %s give different rows",
                   check->workspace.database.engine->libversion(),
                   other->libversion())
          .data;
  report(
      check, pair,
      (CrawlfuzzFinding){.severity = CRAWLFUZZ_DIFFERENCE, .summary = summary});
}

bool report_replay(Check *check, const CrawlfuzzFinding *finding,
                   CrawlfuzzError *error) {
  const char *doubt = nullptr;
  size_t verdicts = 0;
  for (size_t i = 0; i < check->subject->engine_count && !check->finding_count;
       i++) {
    Trial trial = trial_new();
    trial_read(&trial, check->arena, finding->reproducer);
    hold(check, &trial, &check->subject->engines[i]);
    if (trial.fails)
      publish(check, &trial, *finding);
    verdicts += !trial.doubt;
    doubt = trial.doubt;
    trial_free(&trial);
  }
  return verdicts ||
         crawlfuzz_fail(error, "the reproducer gives no verdict: %s", doubt);
}
