#include "harness/sql/check/standing.h"
#include "harness/sql/oracles/oracle.h"
#include "harness/sql/tree/render.h"

enum {
  MOST_PAIRS = 512,
  // A slower pair gains little from being compiled already.
  MOST_STEPS = 1500,
};

struct KeptQuery {
  KeptQuery *older;
  Program program;
  Answer answer;
  uint64_t identity; // of the database that gave it
};

struct KeptPair {
  KeptPair *older;
  Specimen *specimen;
  size_t oracle;
  Pair pair;
  KeptQuery *left, *right;
};

KeptQuery *standing_query(Check *check, Text sql) {
  Workspace *workspace = &check->workspace;
  KeptQuery *query = ARENA_NEW(check->arena, KeptQuery, 1);
  query->older = check->standing.queries;
  query->answer = database_start(&workspace->database, sql, &query->program);
  query->identity = workspace->identity;
  return check->standing.queries = query;
}

Answer standing_answer(Check *check, KeptQuery *query) {
  Workspace *workspace = &check->workspace;
  if (query->identity != workspace->identity)
    query->answer = database_run_again(&workspace->database, &query->program);
  query->identity = workspace->identity;
  return query->answer;
}

static void free_queries_since(Check *check, const KeptQuery *oldest_kept) {
  for (KeptQuery **query = &check->standing.queries; *query != oldest_kept;
       *query = (*query)->older)
    database_free_program(&check->workspace.database, &(*query)->program);
}

void standing_clear(Check *check) {
  free_queries_since(check, nullptr);
  check->standing = (Standing){};
}

// Returns whether it is worth comparing again.
static bool compare(Check *check, const KeptPair *kept) {
  Answer left = standing_answer(check, kept->left);
  Answer right = standing_answer(check, kept->right);
  if (!left.ok || !right.ok)
    return false;
  check_answers(check, &kept->pair, kept->right->program.sql, left, right);
  return left.steps + right.steps <= MOST_STEPS;
}

// An oracle often compares one query with several.
static KeptQuery *left_query(Check *check, const Sql *left) {
  if (left->text.data == check->specimen->text.data)
    return check->specimen->query;
  Text sql = sql_render(check->arena, left);
  const KeptPair *last = check->standing.pairs;
  return last && text_equal(last->left->program.sql, sql)
             ? last->left
             : standing_query(check, sql);
}

static bool may_stand(const Check *check) {
  return check->standing.pair_count < MOST_PAIRS &&
         check->standing.is_welcome && !oracles[check->oracle]->reads_values;
}

void standing_compare(Check *check, const Pair *pair) {
  Standing *standing = &check->standing;
  Database *database = &check->workspace.database;
  const KeptQuery *newest = standing->queries;
  KeptPair *kept = ARENA_NEW(check->arena, KeptPair, 1);
  *kept = (KeptPair){standing->pairs,
                     check->specimen,
                     check->oracle,
                     *pair,
                     left_query(check, pair->left),
                     nullptr};
  database_switch_off(database, pair->switched_off);
  kept->right = standing_query(check, sql_render(check->arena, pair->right));
  database_switch_off(database, 0);
  if (compare(check, kept) && may_stand(check)) {
    standing->pairs = kept;
    standing->pair_count++;
  } else {
    free_queries_since(check, newest);
  }
}

void standing_compare_all(Check *check) {
  for (KeptPair **kept = &check->standing.pairs; *kept;) {
    check->specimen = (*kept)->specimen;
    check->oracle = (*kept)->oracle;
    if (!check->specimen->is_settled && compare(check, *kept))
      kept = &(*kept)->older;
    else
      *kept = (*kept)->older;
  }
}
