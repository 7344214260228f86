// The script is a run of scenes. Each drops what the last one made and sets up
// a small schema with rows; the SQL target's reifier then binds the crawled
// trees to it. Every statement is run, so that the catalog stays true.

#include "harness/cli/crawl/sqlite_dialect.h"

#include "harness/cli/crawl/dialect.h"
#include "harness/cli/crawl/sqlite_validator.h"
#include "harness/sql/language/convert.h"
#include "harness/sql/tree/render.h"
#include "harness/sql/tree/script.h"

enum {
  SCENE_TREES = 200,
  PATIENCE = 4, // failures in a row, after which the scene gets the blame
  SET_UP_SIZE = 150,
  SET_UP_ATTEMPTS = 8,
};

// A step whose rule is skipped is left out.
static const char *const SET_UP_RULES[] = {
    "create_table",  "create_table",  "likely_insert", "likely_insert",
    "likely_insert", "likely_insert", "create_index",  "create_view"};

typedef struct {
  Crawl *crawl;
  SqliteValidator *validator;
  Workspace *workspace;
  Language *language; // of the crawled grammar
  Walker *walker;     // its own, since a walk ends the life of the last tree
  Random random;
  unsigned trees_left; // in this scene
} Stage;

// NULL if the tree has no use as things stand.
static Sql *reify(Stage *stage, const Node *tree) {
  Frame frame = convert_frame(stage->language, &stage->workspace->arena, tree);
  return frame.statement &&
                 workspace_repair(stage->workspace, frame.statement, frame.seed)
             ? frame.statement
             : nullptr;
}

static Text spell(Stage *stage, const Sql *sql) {
  Arena *arena = &stage->workspace->arena;
  return arena_printf(arena, "%s;",
                      script_flatten(arena, sql_render(arena, sql)).data);
}

static bool in_transaction(const Stage *stage) {
  return database_in_transaction(&stage->workspace->database);
}

// Setting up ------------------------------------------------------------------

// A failure may roll back, and then so must the script, which lacks it.
static void follow_rollback(Stage *stage, bool was_in_transaction) {
  if (was_in_transaction && !in_transaction(stage))
    crawl_set_up(stage->crawl, text_of("ROLLBACK;"));
}

static bool try_set_up(Stage *stage, Text line) {
  Validator *validator = &stage->validator->validator;
  Statement statement = {.text = line};
  bool was_in_transaction = in_transaction(stage);
  validator->judge(validator, &statement, stage->crawl->error);
  if (statement.fails)
    follow_rollback(stage, was_in_transaction);
  else
    crawl_set_up(stage->crawl, line);
  return !statement.fails;
}

static void set_up_by_rule(Stage *stage, const char *name) {
  const Grammar *grammar = stage->crawl->grammar;
  Element rule = {ELEMENT_RULE, grammar_find_rule(grammar, name)};
  if (grammar_cost(grammar, rule) >= COST_OFF)
    return;
  Generation how = {.random = &stage->random, .budget = SET_UP_SIZE};
  for (int attempt = 0; attempt < SET_UP_ATTEMPTS; attempt++) {
    Sql *sql = reify(stage, generate_tree(stage->walker, rule, &how));
    stage->validator->tree = sql;
    if (sql && try_set_up(stage, spell(stage, sql)))
      return;
  }
}

static void start_scene_without_trigger(Stage *stage) {
  Text drops = sqlite_validator_clear(stage->validator);
  while (drops.size)
    crawl_set_up(stage->crawl, text_take_line(&drops));
  for (size_t i = 0; i < G_N_ELEMENTS(SET_UP_RULES); i++)
    set_up_by_rule(stage, SET_UP_RULES[i]);
  stage->trees_left = SCENE_TREES;
}

static void start_scene(Stage *stage) {
  start_scene_without_trigger(stage);
  set_up_by_rule(stage, "create_trigger");
}

// COMMIT needs a transaction, DROP VIEW a view, and DROP COLUMN a schema
// without triggers. NULL if nothing helps.
static Sql *make_way_for(Stage *stage, const Node *tree) {
  const Sql *wanted =
      convert_frame(stage->language, &stage->workspace->arena, tree).statement;
  if (!wanted)
    return nullptr;
  if (wanted->kind >= SQL_COMMIT && wanted->kind <= SQL_RELEASE)
    set_up_by_rule(stage, "savepoint");
  else if (wanted->kind == SQL_BEGIN || wanted->kind == SQL_VACUUM)
    try_set_up(stage, text_of("COMMIT;"));
  else if (wanted->kind == SQL_ALTER_TABLE)
    start_scene_without_trigger(stage);
  else if (stage->trees_left < SCENE_TREES)
    start_scene(stage);
  return reify(stage, tree);
}

// Crawling --------------------------------------------------------------------

static void perform(Stage *stage, const Node *tree) {
  Crawl *crawl = stage->crawl;
  Sql *sql = reify(stage, tree);
  if (!sql && !(sql = make_way_for(stage, tree))) {
    crawl_drop(crawl, DROP_USELESS);
    return;
  }
  stage->trees_left -= stage->trees_left > 0;
  if (sql->kind == SQL_SEQUENCE || sql->kind == SQL_REFILL) {
    for (size_t i = 0; i + 1 < sql->count; i++)
      try_set_up(stage, spell(stage, sql->children[i]));
    sql = sql_last(sql);
  }
  const CrawlOptions *options = &crawl->options->crawl;
  bool runs_affixed = options->validate && (options->prefix || options->suffix);
  stage->validator->tree = runs_affixed ? nullptr : sql;
  bool was_in_transaction = in_transaction(stage);
  if (!crawl_offer(crawl, tree, (Statement){.text = spell(stage, sql)}))
    follow_rollback(stage, was_in_transaction);
  stage->validator->tree = nullptr;
}

// Whether `rule` is `whole`, or all that an alternative in use derives.
static bool is_case_of(const Grammar *grammar, uint32_t whole, uint32_t rule) {
  const Block *block = &grammar->blocks[whole];
  for (uint32_t i = 0; i < block->alternative_count && rule != whole; i++) {
    const Alternative *alternative = &block->alternatives[i];
    if (alternative->weight > 0 && alternative->element_count == 1 &&
        alternative->elements->kind == ELEMENT_RULE &&
        is_case_of(grammar, alternative->elements->index, rule))
      return true;
  }
  return rule == whole;
}

static void perform_all(Stage *stage) {
  Crawl *crawl = stage->crawl;
  bool is_script = crawl->grammar->frame_rule == crawl->grammar->script_rule;
  for (const Node *tree; (tree = crawl_next(crawl));) {
    if (!stage->trees_left || is_script || crawl->barren == PATIENCE)
      start_scene(stage);
    for (const Node *node = tree + is_script; node < tree + tree->size;) {
      if (node->kind == CRAWLFUZZ_RULE)
        perform(stage, node);
      node += node->kind == CRAWLFUZZ_RULE ? node->size : 1;
    }
  }
}

static SqliteValidator *take_validator(Crawl *crawl) {
  if (!crawl->validator &&
      !(crawl->validator = sqlite_validator_open(crawl->options, crawl->error)))
    return nullptr;
  SqliteValidator *validator = sqlite_validator_of(crawl->validator);
  if (!validator)
    crawlfuzz_fail(crawl->error, "the sqlite grammar takes --validate sqlite");
  return validator;
}

// Learning what the library has leaves tables behind.
static Language *learn_language(Crawl *crawl, SqliteValidator *validator) {
  Database database;
  database_open(&database, validator->subject.engines, budget_written);
  Language *language = language_new(crawl->grammar, &database,
                                    (const char *[]){nullptr}, crawl->error);
  database_close(&database);
  return language;
}

void sqlite_dialect_run(Crawl *crawl) {
  const Grammar *grammar = crawl->grammar;
  if (grammar->frame_rule != grammar->script_rule &&
      !is_case_of(grammar, grammar_find_rule(grammar, "statement"),
                  grammar->frame_rule)) {
    dialect_run_plainly(crawl);
    return;
  }
  SqliteValidator *validator = take_validator(crawl);
  Language *language = validator ? learn_language(crawl, validator) : nullptr;
  if ((crawl->failed = !language))
    return;
  validator->keeps_state = true;
  Stage stage = {.crawl = crawl,
                 .validator = validator,
                 .workspace = &validator->workspace,
                 .language = language,
                 .walker = walker_new(grammar),
                 .random = {~crawl->options->seed}};
  perform_all(&stage);
  walker_free(stage.walker);
  language_free(language);
}
