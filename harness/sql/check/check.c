#include "harness/sql/check/check.h"
#include "harness/sql/check/report.h"
#include "harness/sql/check/standing.h"
#include "harness/sql/tree/render.h"

#include <xxhash.h>

Sql *check_original(const Check *check) {
  return sql_leaf(check->arena, check->specimen->tree->kind,
                  check->specimen->text);
}

Sql *check_fresh_name(const Check *check, const char *prefix) {
  Sql *name = sql_name(check->arena, text_of(prefix));
  for (size_t number = 2;
       catalog_find(&check->workspace.catalog, nullptr, name->text); number++)
    name = sql_numbered(check->arena, prefix, number);
  return name;
}

const Rows *check_rows(Check *check, const Sql *query) {
  return database_rows(&check->workspace.database, check->arena,
                       sql_render(check->arena, query));
}

static Answer run_text(Check *check, Text sql) {
  return database_run(&check->workspace.database, sql, nullptr);
}

bool check_run_steps(Check *check, const Sql *steps) {
  if (!steps || steps->kind != SQL_SEQUENCE)
    return !steps || run_text(check, sql_render(check->arena, steps)).ok;
  SQL_EACH(step, steps) {
    if (!check_run_steps(check, step))
      return false;
  }
  return true;
}

void check_begin_changes(Check *check) {
  run_text(check, text_of(CHECK_BEGIN_CHANGES));
}

void check_undo_changes(Check *check, const Sql *restore) {
  database_drop_copy(&check->workspace.database);
  run_text(check, text_of("ROLLBACK TO crawlfuzz"));
  run_text(check, text_of(CHECK_END_CHANGES));
  check_run_steps(check, restore);
}

static void count(Check *check, Text compared, uint64_t variant) {
  uint64_t state = check->workspace.identity ^ check->specimen->hash;
  crawlfuzz_checked(
      check->run, check->oracle,
      XXH3_64bits_withSeed(compared.data, compared.size, state + variant));
}

void check_passed(Check *check, Text compared) { count(check, compared, 0); }

static bool premise_holds(Check *check, const Pair *pair) {
  if (!pair->premise[0])
    return true;
  Answer first = run_text(check, sql_render(check->arena, pair->premise[0]));
  Answer second = run_text(check, sql_render(check->arena, pair->premise[1]));
  return first.ok && second.ok && answers_agree(first, second);
}

static Answer run_left(Check *check, const Pair *pair) {
  if (!check_run_steps(check, pair->setup) || !premise_holds(check, pair) ||
      !check_run_steps(check, pair->before))
    return (Answer){};
  bool has_run =
      !pair->before && pair->left->text.data == check->specimen->text.data;
  return has_run ? check->specimen->answer
                 : run_text(check, sql_render(check->arena, pair->left));
}

void check_answers(Check *check, const Pair *pair, Text compared, Answer left,
                   Answer right) {
  count(check, compared, pair->switched_off);
  if (answers_agree(left, right))
    return;
  Specimen *specimen = check->specimen;
  specimen->mistypes = answers_have_equal_values(left, right);
  if (specimen->query)
    specimen->answer = standing_answer(check, specimen->query);
  report_mismatch(check, pair);
}

void check_pair(Check *check, Pair pair) {
  if (!pair.setup && !pair.before && !pair.between) {
    standing_compare(check, &pair);
    return;
  }
  Database *database = &check->workspace.database;
  check_begin_changes(check);
  Answer left = run_left(check, &pair), right = {};
  Text right_text = sql_render(check->arena, pair.right);
  database_switch_off(database, pair.switched_off);
  if (left.ok && check_run_steps(check, pair.between))
    right = run_text(check, right_text);
  database_switch_off(database, 0);
  check_undo_changes(check, pair.restore);
  if (right.ok)
    check_answers(check, &pair,
                  pair.between ? sql_render(check->arena, pair.between)
                               : right_text,
                  left, right);
}

void check_writes(Check *check, Pair pair, Sql *first, Sql *second,
                  const Table *table) {
  Arena *arena = check->arena;
  pair.before = sql_make(arena, SQL_SEQUENCE, "$$",
                         sql_word(arena, "SAVEPOINT original"), first);
  pair.between =
      sql_make(arena, SQL_SEQUENCE, "$$$",
               sql_word(arena, "ROLLBACK TO original"), pair.between, second);
  pair.left = pair.right =
      sql_text(arena, "SELECT * FROM $", sql_name(arena, table->name));
  check_pair(check, pair);
}

void check_same_after(Check *check, Pair pair, Sql *variant) {
  if (sql_is_write(check->specimen->tree)) {
    check_writes(check, pair, check_original(check), variant,
                 sql_child(check->specimen->tree, SQL_TARGET)->source->table);
    return;
  }
  pair.left = check_original(check);
  pair.right = variant;
  check_pair(check, pair);
}

void check_replacing(Check *check, const Sql *node, Sql *replacement) {
  check_same(check, sql_replace(check->arena, check->specimen->tree, node,
                                replacement));
}
