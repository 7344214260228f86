#include "harness/sql/equiv/equiv.h"
#include "harness/sql/engine/sandbox.h"
#include "harness/sql/equiv/mysql/mysql.h"
#include "harness/sql/equiv/search/describe.h"
#include "harness/sql/equiv/solver/solver.h"

enum {
  MOST_QUERIES = 5000,
  TRIES_BEFORE_SOLVER = 15000,
  SOLVER_SHARE = 2,          // it may take half of the time that is left
  GRACE = G_USEC_PER_SEC * 2 // past the limit, for minimizing
};

struct Equiv {
  Engine engine;
  Grammar *grammars[DIALECT_COUNT];
  Language *languages[DIALECT_COUNT];
};

Equiv *equiv_new(void) {
  Equiv *equiv = g_new0(Equiv, 1);
  engine_load(&equiv->engine, nullptr, nullptr);
  return equiv;
}

void equiv_free(Equiv *equiv) {
  for (Dialect dialect = 0; dialect < DIALECT_COUNT; dialect++) {
    g_clear_pointer(&equiv->languages[dialect], language_free);
    g_clear_pointer(&equiv->grammars[dialect], grammar_free);
  }
  g_free(equiv);
}

static Language *language_of(Equiv *equiv, Dialect dialect,
                             CrawlfuzzError *error) {
  if (equiv->languages[dialect])
    return equiv->languages[dialect];
  Grammar *grammar = equiv->grammars[dialect] = grammar_from_text(
      dialect == DIALECT_MYSQL ? mysql_spellings : language_sqlite, error);
  if (!grammar)
    return nullptr;
  Database database;
  database_open(&database, &equiv->engine, budget_written);
  if (dialect == DIALECT_MYSQL)
    mysql_register(database.connection);
  equiv->languages[dialect] = language_new(grammar, &database, nullptr, error);
  database_close(&database);
  return equiv->languages[dialect];
}

static bool check_query_count(const Problem *problem, Goal goal,
                              Trouble *trouble) {
  guint count = problem->queries->len;
  if (goal == GOAL_DIFFERENCE && count != 2)
    return trouble_invalid(trouble, "%s: equiv compares two queries, not %u",
                           problem->source, count);
  if (count < (goal == GOAL_WITNESS ? 1 : 2))
    return trouble_invalid(trouble, "%s: too few queries; give at least %s",
                           problem->source,
                           goal == GOAL_WITNESS ? "one" : "two");
  return count <= MOST_QUERIES ||
         trouble_unsupported(trouble, "%s: more than %d queries",
                             problem->source, MOST_QUERIES);
}

static void look(Search *search, const Request *request, Solution *solution) {
  Lab *lab = search->lab;
  uint64_t tries = request->runs ? request->runs : UINT64_MAX;
  int64_t deadline = lab->deadline, now = g_get_monotonic_time();
  if (!request->without_solver) {
    lab->deadline = now + (deadline - now) / SOLVER_SHARE;
    search_until(search, MIN(tries, TRIES_BEFORE_SOLVER));
    now = g_get_monotonic_time();
    lab->deadline = now + (deadline - now) / SOLVER_SHARE;
    solution->by_solver = !search_is_done(search) && solver_try(search);
    lab->deadline = deadline;
  }
  search_until(search, tries);
}

static bool solve(Search *search, const Request *request, Solution *solution,
                  Trouble *trouble) {
  Lab *lab = search->lab;
  uint64_t clock_reads = sandbox_clock_reads();
  lab->deadline = g_get_monotonic_time() +
                  (int64_t)(MIN(request->seconds, 1e9) * G_USEC_PER_SEC);
  look(search, request, solution);
  if (sandbox_clock_reads() != clock_reads)
    return trouble_unsupported(trouble,
                               "%s: a query that reads the current time",
                               lab->problem->source);
  solution->searched = search->searched;
  if (search->searched.compared < search->searched.tried / 2 + 1 &&
      *lab->failure)
    solution->searched.failure =
        arena_printf(&solution->arena, "%s", lab->failure).data;
  if (!search->best_rank)
    return describe_contradiction(search, trouble);
  lab->deadline = MAX(lab->deadline, g_get_monotonic_time() + GRACE);
  search_minimize(search);
  lab->deadline = INT64_MAX;
  describe_best(search, solution);
  return true;
}

bool equiv_solve(Equiv *equiv, const Problem *problem, const Request *request,
                 Solution *solution, Trouble *trouble) {
  *solution = (Solution){};
  trouble->is_unsupported = false;
  Language *language = language_of(equiv, problem->dialect, &trouble->error);
  if (!language || !check_query_count(problem, request->goal, trouble))
    return false;
  g_autofree Lab *lab = g_new(Lab, 1);
  bool ok = lab_open(
      lab, language, &equiv->engine, problem,
      request->goal == GOAL_WITNESS && problem->condition.text.data, trouble);
  if (ok) {
    Search search;
    search_open(&search, lab, request);
    ok = solve(&search, request, solution, trouble);
    search_close(&search);
  }
  lab_close(lab);
  return ok;
}
