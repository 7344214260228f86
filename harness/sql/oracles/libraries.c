// Two libraries give the same rows. They may differ by design, so this alone
// blames neither: the other oracles get to take a side first.

#include "harness/sql/check/report.h"
#include "harness/sql/oracles/oracle.h"
#include "harness/sql/run.h"

static bool finds_fault_in(Check *check, const Engine *engine) {
  Subject alone = *check->subject;
  alone.engines[0] = *engine;
  alone.engine_count = 1;
  g_autofree Schedule *schedule = g_new0(Schedule, 1);
  schedule_begin(schedule, &alone, alone.engines, check->run, EFFORT_THOROUGH);
  run_script(schedule, report_input(check), false);
  schedule_end(schedule);
  schedule_free(schedule);
  return schedule->check.finding_count;
}

static Sql *query_giving(Arena *arena, const Rows *rows) {
  return rows->count
             ? sql_text(arena, "VALUES $",
                        sql_name(arena, rows_spell(rows, ", ", SIZE_MAX)))
             : sql_word(arena, "SELECT 1 WHERE 0");
}

static void compare(Check *check, Database *other) {
  Answer answer = database_run(other, check->specimen->text, nullptr);
  if (!answer.ok)
    return;
  check_passed(check, text_of(other->engine->libversion()));
  if (answers_agree(answer, check->specimen->answer) ||
      report_is_ambiguous(check))
    return;
  const Rows *own = check_rows(check, check_original(check));
  const Rows *theirs =
      database_rows(other, check->arena, check->specimen->text);
  // Releases read, round and print reals differently on purpose.
  if (!own || !theirs || rows_rough_hash(own) == rows_rough_hash(theirs))
    return;
  check->specimen->is_settled =
      finds_fault_in(check, check->workspace.database.engine) ||
      finds_fault_in(check, other->engine);
  if (!check->specimen->is_settled)
    report_difference(check,
                      &(Pair){.left = check_original(check),
                              .right = query_giving(check->arena, theirs)},
                      other->engine);
}

static void compare_all(Check *check, Sql *site, unsigned) {
  for (size_t i = 0; site->kind == SQL_SELECT && i < check->peer_count; i++)
    if (!check->peers[i].has_diverged && !check->specimen->is_settled)
      compare(check, &check->peers[i].database);
}

const Oracle oracle_libraries = {
    .about = {"libraries", "all libraries give the same result"},
    .odds = 100,
    .variants = whole_statement,
    .check = compare_all,
    .keeps_text = true,
};
