// `crawlfuzz equiv`, `disambiguate` and `witness`: small databases that tell
// queries apart or meet a condition.

#include "harness/cli/cli.h"
#include "harness/cli/equiv/reply.h"
#include "harness/core/files.h"
#include "harness/sql/equiv/input/input.h"

#include <time.h>

typedef struct {
  const Options *options;
  Request request;
  Dialect dialect;
  Equiv *equiv;
  size_t found, unsupported, invalid, total;
  Trouble trouble; // the latest, until it has been printed
} Sitting;

static void tell_trouble(Sitting *sitting) {
  Trouble *trouble = &sitting->trouble;
  if (*trouble->error.message)
    fprintf(stderr, "crawlfuzz: %s\n", trouble->error.message);
  *trouble = (Trouble){};
}

static void begin(Sitting *sitting, Problem *problem, const char *source) {
  tell_trouble(sitting);
  problem_init(problem, source, sitting->dialect);
  problem->group_range = sitting->options->group_range;
}

// Solves the problem if it was read, prints the answer, and clears it.
static void answer(Sitting *sitting, Problem *problem, bool is_read,
                   json_t *id) {
  const Options *options = sitting->options;
  Trouble *trouble = &sitting->trouble;
  int64_t start = g_get_monotonic_time();
  clock_t cpu_start = clock();
  if (options->condition)
    problem->condition =
        problem_passage(problem, "--condition", text_of(options->condition));
  Solution solution = {};
  bool ok = is_read && equiv_solve(sitting->equiv, problem, &sitting->request,
                                   &solution, trouble);
  Reply reply = {.id = id,
                 .problem = problem,
                 .goal = sitting->request.goal,
                 .solution = ok ? &solution : nullptr,
                 .trouble = trouble,
                 .seconds =
                     (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC,
                 .cpu_seconds = (double)(clock() - cpu_start) / CLOCKS_PER_SEC};
  if (options->json)
    reply_print_json(&reply);
  else if (ok || trouble->is_unsupported)
    reply_print_text(&reply);
  fflush(stdout);
  sitting->total++;
  sitting->found += solution.is_found;
  sitting->unsupported += !ok && trouble->is_unsupported;
  sitting->invalid += !ok && !trouble->is_unsupported;
  if (!ok && trouble->is_unsupported) {
    CrawlfuzzError construct = trouble->error;
    crawlfuzz_fail(&trouble->error, "unsupported: %s", construct.message);
  }
  arena_free(&solution.arena);
  problem_clear(problem);
}

static bool answer_batch(Sitting *sitting, const char *name,
                         CrawlfuzzError *error) {
  Text contents;
  if (!files_read(name, &contents, error))
    return false;
  for (Batch batch = batch_open(name, contents); batch_has_more(&batch);) {
    g_autofree char *source = g_strdup_printf("%s:%zu", name, batch.line);
    Problem problem;
    begin(sitting, &problem, source);
    json_auto_t *json = batch_take(&batch, &sitting->trouble);
    json_t *id = json_object_get(json, "id");
    answer(sitting, &problem,
           json && problem_read_json(&problem, json, &sitting->trouble),
           id ? id : json_object_get(json, "index"));
  }
  g_free((char *)contents.data);
  return sitting->total || crawlfuzz_fail(error, "%s holds no problem", name);
}

static bool answer_all(Sitting *sitting, CrawlfuzzError *error) {
  char **names = sitting->options->operands;
  if (!names[1] && g_str_has_suffix(names[0], ".sql"))
    return crawlfuzz_fail(error, "after the schema %s, name the query files",
                          names[0]);
  if (!names[1])
    return answer_batch(sitting, names[0], error);
  Problem problem;
  begin(sitting, &problem, names[1]);
  answer(sitting, &problem,
         problem_read_files(&problem, names, &sitting->trouble), nullptr);
  return true;
}

static Status run(const Options *options, Goal goal, CrawlfuzzError *error) {
  Sitting sitting = {.options = options,
                     .request = {.goal = goal,
                                 .seconds = options->time,
                                 .runs = options->runs,
                                 .seed = options->seed,
                                 .without_solver = options->no_solver}};
  if (!dialect_read(options->dialect, &sitting.dialect)) {
    crawlfuzz_fail(error, "--dialect takes sqlite or mysql, not '%s'",
                   options->dialect);
    return STATUS_ERROR;
  }
  sitting.equiv = equiv_new();
  bool ok = answer_all(&sitting, error);
  equiv_free(sitting.equiv);
  if (!ok)
    return STATUS_ERROR;
  bool is_error = sitting.invalid || (sitting.unsupported && !sitting.found);
  if (is_error && sitting.total == 1) {
    *error = sitting.trouble.error;
    return STATUS_ERROR;
  }
  tell_trouble(&sitting);
  if (!is_error)
    return sitting.found ? STATUS_FOUND : STATUS_CLEAN;
  crawlfuzz_fail(error, "%zu of %zu problems have no answer",
                 sitting.invalid + sitting.unsupported, sitting.total);
  return STATUS_ERROR;
}

static Status equiv(const Options *options, CrawlfuzzError *error) {
  return run(options, GOAL_DIFFERENCE, error);
}

static Status disambiguate(const Options *options, CrawlfuzzError *error) {
  return run(options, options->most ? GOAL_MOST_GROUPS : GOAL_EVEN_SPLIT,
             error);
}

static Status witness(const Options *options, CrawlfuzzError *error) {
  return run(options, GOAL_WITNESS, error);
}

#define USAGE "FILE... (one of JSON problems; or a schema, then queries)"
#define EXAMPLE(queries, command)                                              \
  "echo 'CREATE TABLE t(a INT);' > schema.sql\n"                               \
  "  echo '" queries "' |\n"                                                   \
  "    crawlfuzz " command

const Command command_equiv = {
    .name = "equiv",
    .usage = USAGE,
    .summary = "find a small database on which two queries differ",
    .example = EXAMPLE("SELECT a FROM t; SELECT DISTINCT a FROM t",
                       "equiv schema.sql -"),
    .run = equiv,
};

const Command command_disambiguate = {
    .name = "disambiguate",
    .usage = USAGE,
    .summary = "find a small database that splits queries into groups",
    .example = EXAMPLE("SELECT a FROM t; SELECT -a FROM t; SELECT 1 FROM t",
                       "disambiguate --most schema.sql -"),
    .run = disambiguate,
};

const Command command_witness = {
    .name = "witness",
    .usage = USAGE,
    .summary = "find a small database on which results meet a condition",
    .example = EXAMPLE(
        "SELECT a FROM t WHERE a > 9",
        "witness schema.sql - --condition 'SELECT count(*) = 3 FROM q1'"),
    .run = witness,
};
