#include "harness/sql/check/schedule.h"
#include "grammar/random.h"
#include "harness/sql/check/report.h"
#include "harness/sql/check/standing.h"
#include "harness/sql/oracles/oracle.h"
#include "harness/sql/tree/render.h"

#include <xxhash.h>

enum {
  MOST_VARIANTS = 200, // that one oracle tries on one statement
  MOST_SAMPLED = 4,    // of them, when few oracles are chosen
  // Work on whole tables may take this many steps, and so many more for each
  // step of other work. A long script on a large database then stays linear.
  FREE_OVERHEAD = 5000000,
  OVERHEAD_PER_STEP = 4,
};

// With fewer oracles, each runs more often.
static void choose_odds(Schedule *schedule, CrawlfuzzRun *run) {
  unsigned all = 0, chosen = 0;
  for (size_t i = 0; oracles[i]; i++) {
    all += oracles[i]->odds;
    chosen += crawlfuzz_uses_oracle(run, i) ? oracles[i]->odds : 0;
  }
  for (size_t i = 0; oracles[i]; i++)
    schedule->odds[i] =
        crawlfuzz_uses_oracle(run, i) ? oracles[i]->odds * all / chosen : 0;
}

void schedule_begin(Schedule *schedule, const Subject *subject,
                    const Engine *engine, CrawlfuzzRun *run, Effort effort) {
  Check *check = &schedule->check;
  Budget budget = effort == EFFORT_SAMPLE ? budget_generated : budget_written;
  check->subject = subject;
  check->run = run;
  check->arena = &check->workspace.arena;
  check->finding_count = 0;
  check->peer_count =
      engine == subject->engines ? subject->engine_count - 1 : 0;
  for (size_t i = 0; i < check->peer_count; i++) {
    check->peers[i].has_diverged = false;
    database_open(&check->peers[i].database, &subject->engines[i + 1], budget);
  }
  workspace_open(&check->workspace, subject->language, engine, budget);
  check->workspace.database.witness = crawlfuzz_explains(run) ? run : nullptr;
  schedule->effort = effort;
  schedule->waiting_count = 0;
  schedule->has_written = false;
  schedule->overhead = 0;
  if (!schedule->sites)
    schedule->sites = g_ptr_array_new();
  choose_odds(schedule, run);
}

void schedule_free(Schedule *schedule) {
  workspace_free(&schedule->check.workspace);
  workspace_free(&schedule->check.courtroom);
  if (schedule->sites)
    g_ptr_array_unref(schedule->sites);
}

Specimen specimen_of(Sql *tree, Text text) {
  return (Specimen){.tree = tree,
                    .text = text,
                    .hash = XXH3_64bits(text.data, text.size),
                    .is_faithful = true};
}

bool specimen_compiles_alike(Check *check, const Specimen *specimen) {
  if (text_equal(specimen->text, specimen->tree->text))
    return true;
  Answer programs[2];
  for (size_t i = 0; i < 2; i++)
    programs[i] = database_run(
        &check->workspace.database,
        arena_printf(check->arena, "EXPLAIN %s",
                     (i ? specimen->text : specimen->tree->text).data),
        nullptr);
  return programs[0].ok && answers_agree(programs[0], programs[1]);
}

static void take_up(Check *check, Specimen *specimen, size_t oracle) {
  check->specimen = specimen;
  check->oracle = oracle;
}

static bool can_afford_overhead(const Schedule *schedule) {
  uint64_t work =
      schedule->check.workspace.database.steps_taken - schedule->overhead;
  return schedule->overhead <= FREE_OVERHEAD + OVERHEAD_PER_STEP * work;
}

// Oracles that take one statement ---------------------------------------------

static void list_sites(GPtrArray *sites, Sql *node) {
  if (node->kind < SQL_LITERAL)
    return;
  g_ptr_array_add(sites, node);
  if (node->kind != SQL_COLUMN)
    SQL_EACH(child, node) { list_sites(sites, child); }
}

static void try_one_site(Schedule *schedule, const Oracle *oracle,
                         uint32_t tries, Random *random) {
  Sql *chosen = nullptr;
  uint32_t fitting = 0, variants = 0;
  for (guint i = 0; i < schedule->sites->len; i++) {
    uint32_t count = oracle->variants(schedule->sites->pdata[i]);
    if (count && random_one_in(random, ++fitting)) {
      chosen = schedule->sites->pdata[i];
      variants = count;
    }
  }
  uint32_t first = random_below(random, variants);
  for (uint32_t i = 0;
       i < MIN(tries, variants) && !schedule->check.specimen->is_settled; i++)
    oracle->check(&schedule->check, chosen, (first + i) % variants);
}

static void try_every_site(Schedule *schedule, const Oracle *oracle) {
  Check *check = &schedule->check;
  size_t tries = 0;
  for (guint i = 0; i < schedule->sites->len && tries < MOST_VARIANTS; i++) {
    Sql *site = schedule->sites->pdata[i];
    unsigned variants = oracle->variants(site);
    for (unsigned variant = 0;
         variant < variants && !check->specimen->is_settled &&
         tries++ < MOST_VARIANTS;
         variant++)
      oracle->check(check, site, variant);
  }
}

// Nothing in it could go another way.
static bool only_stores_literals(const Sql *write) {
  const Sql *values = insert_values(write);
  return values && !sql_find(values, SQL_SUBQUERY) &&
         !sql_child(write, SQL_UPSERT) &&
         !sql_child(write, SQL_TARGET)->source->table->trigger_count;
}

static bool is_worth_checking(const Schedule *schedule,
                              const Specimen *specimen) {
  const Sql *tree = specimen->tree;
  if (tree->kind == SQL_SELECT)
    return specimen->answer.ok;
  return sql_is_write(tree) && tree->scope &&
         sql_child(tree, SQL_TARGET)->source->table->kind == TABLE_STORED &&
         !schedule->check.workspace.catalog.has_hidden_tables &&
         !only_stores_literals(tree) &&
         !sql_has_word(sql_child(tree, SQL_VERB), "ROLLBACK") &&
         can_afford_overhead(schedule);
}

// Those that alter the schema, or else the others.
static void try_oracles(Schedule *schedule, Specimen *specimen, Effort effort,
                        bool alters_schema) {
  bool has_sites = false;
  for (size_t i = 0; oracles[i] && !specimen->is_settled; i++) {
    const Oracle *oracle = oracles[i];
    if (!oracle->check || oracle->alters_schema != alters_schema ||
        !schedule->odds[i] || (!specimen->is_faithful && !oracle->keeps_text))
      continue;
    Random random = {specimen->hash + i};
    uint32_t tries = (schedule->odds[i] + random_below(&random, 100)) / 100;
    if (!tries && oracle->insists_on)
      tries = oracle->insists_on(specimen->tree);
    if (effort == EFFORT_SAMPLE && !tries)
      continue;
    if (!has_sites) {
      g_ptr_array_set_size(schedule->sites, 0);
      list_sites(schedule->sites, specimen->tree);
      has_sites = true;
    }
    take_up(&schedule->check, specimen, i);
    if (effort == EFFORT_THOROUGH)
      try_every_site(schedule, oracle);
    else
      try_one_site(schedule, oracle, MIN(tries, MOST_SAMPLED), &random);
  }
}

void schedule_check(Schedule *schedule, Specimen *specimen, Effort effort) {
  Check *check = &schedule->check;
  if (!is_worth_checking(schedule, specimen))
    return;
  bool is_write = specimen->tree->kind != SQL_SELECT;
  if (is_write)
    schedule_flush(schedule, schedule->effort);
  if (effort == EFFORT_THOROUGH)
    specimen->is_faithful = specimen_compiles_alike(check, specimen);
  check->standing.is_welcome = effort == EFFORT_SAMPLE && !is_write &&
                               sql_find(specimen->tree, SQL_TABLE_SOURCE);
  uint64_t steps = check->workspace.database.steps_taken;
  try_oracles(schedule, specimen, effort, false);
  if (is_write) {
    try_oracles(schedule, specimen, effort, true);
    schedule->overhead += check->workspace.database.steps_taken - steps;
  }
}

// Oracles that take many ------------------------------------------------------

static void run_stage(Schedule *schedule, size_t oracle, unsigned variant) {
  Check *check = &schedule->check;
  Database *database = &check->workspace.database;
  Pair pair = oracles[oracle]->stage(check, variant);
  if (!pair.between)
    return;
  bool differs[MOST_WAITING] = {};
  uint64_t steps = database->steps_taken;
  check_begin_changes(check);
  bool is_ready = check_run_steps(check, pair.between);
  schedule->overhead += database->steps_taken - steps;
  for (size_t i = 0; is_ready && i < schedule->waiting_count; i++) {
    Specimen *specimen = &schedule->waiting[i];
    if (specimen->is_settled || !specimen->answer.ok)
      continue;
    take_up(check, specimen, oracle);
    Answer answer = database_run(database, specimen->text, nullptr);
    if (answer.ok)
      check_passed(check, (Text){(const char *)&variant, sizeof variant});
    specimen->mistypes = answers_have_equal_values(answer, specimen->answer);
    differs[i] = answer.ok && !answers_agree(answer, specimen->answer);
  }
  check_undo_changes(check, pair.restore);
  for (size_t i = 0; i < schedule->waiting_count; i++)
    if (differs[i]) {
      take_up(check, &schedule->waiting[i], oracle);
      pair.left = pair.right = check_original(check);
      report_mismatch(check, &pair);
    }
}

static void run_stages(Schedule *schedule, Effort effort) {
  for (size_t i = 0; schedule->waiting_count && oracles[i]; i++) {
    const Oracle *oracle = oracles[i];
    Random random = {schedule->waiting[0].hash + i};
    if (!oracle->stage || !schedule->odds[i])
      continue;
    if (effort == EFFORT_THOROUGH)
      for (unsigned variant = 0;
           variant < oracle->stages && can_afford_overhead(schedule); variant++)
        run_stage(schedule, i, variant);
    else if (random_below(&random, 100) < schedule->odds[i])
      run_stage(schedule, i, random_below(&random, oracle->stages));
  }
}

void schedule_flush(Schedule *schedule, Effort effort) {
  Check *check = &schedule->check;
  Specimen *end = schedule->waiting + schedule->waiting_count;
  for (Specimen *specimen = schedule->waiting; specimen < end; specimen++) {
    if (specimen->answer.ok && !specimen->is_settled)
      specimen->answer = standing_answer(check, specimen->query);
    specimen->query = nullptr;
  }
  standing_clear(check);
  run_stages(schedule, effort);
  for (Specimen *specimen = schedule->waiting; specimen < end; specimen++)
    if (specimen->answer.ok)
      try_oracles(schedule, specimen, effort, true);
  schedule->waiting_count = 0;
}

void schedule_clear(Schedule *schedule) {
  schedule_flush(schedule, schedule->effort);
  workspace_forget(&schedule->check.workspace);
}

// The database as a whole -----------------------------------------------------

static void check_database(Schedule *schedule) {
  Check *check = &schedule->check;
  Specimen none = {.text = text_of("")};
  uint64_t steps = check->workspace.database.steps_taken;
  for (size_t i = 0; schedule->has_written && oracles[i]; i++)
    if (oracles[i]->inspect && schedule->odds[i]) {
      take_up(check, &none, i);
      oracles[i]->inspect(check);
    }
  schedule->overhead += check->workspace.database.steps_taken - steps;
  schedule->has_written = false;
  // Any query could now go wrong, and all for this one reason.
  if (none.is_settled && !check->workspace.taint)
    check->workspace.taint = "the database is damaged";
}

Specimen *schedule_query(Schedule *schedule, Sql *tree, Text text) {
  if (schedule->waiting_count == MOST_WAITING)
    schedule_flush(schedule, schedule->effort);
  if (can_afford_overhead(schedule))
    check_database(schedule);
  Specimen *specimen = &schedule->waiting[schedule->waiting_count++];
  *specimen = specimen_of(tree, text);
  specimen->query = standing_query(&schedule->check, text);
  specimen->answer = standing_answer(&schedule->check, specimen->query);
  return specimen;
}

Answer schedule_refill(Schedule *schedule, Sql *tree, Text text) {
  Check *check = &schedule->check;
  Answer answer = workspace_apply(&check->workspace, tree, text);
  schedule->has_written = true;
  for (Peer *peer = check->peers; peer < check->peers + check->peer_count;
       peer++)
    peer->has_diverged |=
        database_run(&peer->database, text, nullptr).ok != answer.ok;
  return answer;
}

void schedule_repeat(Schedule *schedule) {
  check_database(schedule);
  standing_compare_all(&schedule->check);
}

Answer schedule_change(Schedule *schedule, Sql *tree, Text text) {
  schedule_flush(schedule, schedule->effort);
  return schedule_refill(schedule, tree, text);
}

void schedule_end(Schedule *schedule) {
  Check *check = &schedule->check;
  schedule_flush(schedule, schedule->effort);
  check_database(schedule);
  crawlfuzz_counts(check->run)->work += check->workspace.database.work;
  workspace_close(&check->workspace);
  for (size_t i = 0; i < check->peer_count; i++)
    database_close(&check->peers[i].database);
}
