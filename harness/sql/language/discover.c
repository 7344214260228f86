#include "harness/sql/language/discover.h"
#include "harness/sql/tree/tokens.h"

typedef struct {
  const char *rule;
  const char *test; // compiles if the library has the feature
  const char *substitute;
} Feature;

static const Feature FEATURES[] = {
    {"over", "SELECT count(*) OVER ()", nullptr},
    {"window_clause", "SELECT 1 WINDOW w AS ()", nullptr},
    {"groups", "SELECT count(*) OVER (ORDER BY 1 GROUPS 1 PRECEDING)", "ROWS"},
    {"exclude", "SELECT count(*) OVER (ROWS 1 PRECEDING EXCLUDE TIES)",
     nullptr},
    {"nulls_order", "SELECT 1 ORDER BY 1 NULLS LAST", nullptr},
    {"aggregate_filter", "SELECT count(*) FILTER (WHERE 1)", nullptr},
    {"call_order", "SELECT count(a ORDER BY a) FROM t", nullptr},
    {"materialized", "WITH w AS MATERIALIZED (SELECT 1) SELECT 1", nullptr},
    {"right_join", "SELECT 1 FROM t FULL JOIN t AS u ON 1", "LEFT"},
    {"distinct_from", "SELECT 1 IS DISTINCT FROM 1", nullptr},
    {"json_arrow", "SELECT 1 -> 1", "||"},
    {"upsert", "INSERT INTO t VALUES (1, 1) ON CONFLICT DO NOTHING", nullptr},
    {"later_upsert",
     "INSERT INTO t VALUES (1, 1) ON CONFLICT (a) DO NOTHING "
     "ON CONFLICT DO NOTHING",
     nullptr},
    {"returning", "DELETE FROM t RETURNING a", nullptr},
    {"update_from", "UPDATE t SET a = 1 FROM t AS u", nullptr},
    {"generated", "CREATE TABLE u(a, b AS (a))", nullptr},
    {"strict", "CREATE TABLE u(a INT) STRICT", nullptr},
    {"later_option", "CREATE TABLE u(a INT PRIMARY KEY) STRICT, WITHOUT ROWID",
     nullptr},
    {"rename_column", "ALTER TABLE t RENAME a TO c", nullptr},
    {"drop_column", "ALTER TABLE t DROP b", nullptr},
    {"alter_column", "ALTER TABLE t ALTER b SET NOT NULL", nullptr},
    {"drop_constraint", "ALTER TABLE t DROP CONSTRAINT c", nullptr},
    {"add_check", "ALTER TABLE t ADD CHECK (1)", nullptr},
};

enum { EMBEDDERS_WEIGHT = 10, MOST_EMBEDDERS_ARGUMENTS = 8 };

static bool lack_rule(Language *language, const char *name) {
  uint32_t rule = grammar_find_rule(language->grammar, name);
  if (rule >= language->grammar->parser_rule_count)
    return false;
  language->rules[rule].lacking = true;
  for (size_t i = 0; i < G_N_ELEMENTS(FEATURES); i++)
    if (g_str_equal(FEATURES[i].rule, name))
      language->rules[rule].substitute = FEATURES[i].substitute;
  return true;
}

static void add_function(Language *language, const Function *function) {
  g_ptr_array_add(language->functions, (void *)function);
  for (unsigned i = 0; i < function->weight; i++)
    g_ptr_array_add(language->choices[function->kind], (void *)function);
}

static bool has_function(Database *database, const Function *function) {
  g_autoptr(GString) call = g_string_new("SELECT ");
  g_string_append_printf(call, "%s%s(",
                         function->kind == FUNCTION_TABLE ? "1 FROM " : "",
                         function->name);
  for (size_t i = 0; i < function_least_arguments(function); i++)
    g_string_append(call, i ? ", 0.5" : "0.5");
  g_string_append(call, function->kind == FUNCTION_WINDOW ? ") OVER ()" : ")");
  return database_compiles(database, (Text){call->str, call->len});
}

// The other deterministic functions. Those built in are known but not called:
// some show SQLite's insides.
static void add_listed_functions(Language *language, Database *database) {
  const Rows *rows = database_rows(
      database, &language->arena,
      text_of("SELECT name, type <> 's', narg, builtin "
              "FROM pragma_function_list WHERE flags & 2048 "
              "AND name <> 'subtype' AND name NOT GLOB 'sqlite_*' "
              "AND name NOT GLOB 'fts*' AND name NOT GLOB 'geopoly_*' "
              "AND name NOT GLOB '*[^a-z0-9_]*' ORDER BY name, narg"));
  for (const Row *row = rows ? rows->first : nullptr; row; row = row->next) {
    Text name = row->values[0].bytes;
    int64_t count = row->values[2].integer;
    if (count > MOST_EMBEDDERS_ARGUMENTS ||
        language_function(language, name, 1))
      continue;
    bool aggregates = row->values[1].integer;
    bool is_json = strstr(name.data, "json");
    Function *function = ARENA_NEW(&language->arena, Function, 1);
    *function = (Function){
        .name = name.data,
        .kind = aggregates ? FUNCTION_AGGREGATE : FUNCTION_SCALAR,
        .parameters =
            count < 0 ? "x|xx" : &"xxxxxxxx"[MOST_EMBEDDERS_ARGUMENTS - count],
        .weight = row->values[3].integer || is_json ? 0 : EMBEDDERS_WEIGHT,
        .traits = (aggregates ? TRAIT_ORDERED : 0) |
                  (is_json ? TRAIT_MAKES_JSON | TRAIT_READS_JSON : 0)};
    add_function(language, function);
  }
}

static void add_collations(Language *language, Database *database) {
  const Rows *rows = database_rows(
      database, &language->arena,
      text_of("SELECT printf('\"%w\"', name) FROM pragma_collation_list "
              "WHERE name NOT IN ('BINARY', 'NOCASE', 'RTRIM') ORDER BY 1"));
  for (const Row *row = rows ? rows->first : nullptr; row; row = row->next)
    dictionary_add(language->dictionary, "collation",
                   row->values[0].bytes.data);
}

static void drop_missing_modules(Language *language, Database *database) {
  Words *modules = dictionary_words(language->dictionary, "module");
  for (guint i = modules->len; i--;) {
    Text create =
        arena_printf(&language->arena, "CREATE VIRTUAL TABLE m%u USING %s", i,
                     (char *)modules->pdata[i]);
    if (!database_run(database, create, nullptr).ok)
      g_ptr_array_remove_index(modules, i);
  }
}

void discover_functions(Language *language, Database *database) {
  for (const Function *function = builtin_functions; function->name; function++)
    add_function(language, function);
  add_listed_functions(language, database);
}

void discover(Language *language, Database *database) {
  database_run(database, text_of("CREATE TABLE t(a UNIQUE, b)"), nullptr);
  for (size_t i = 0; i < G_N_ELEMENTS(FEATURES); i++)
    if (!database_compiles(database, text_of(FEATURES[i].test)))
      lack_rule(language, FEATURES[i].rule);
  for (const Function *function = builtin_functions; function->name; function++)
    if (has_function(database, function))
      add_function(language, function);
  add_listed_functions(language, database);
  add_collations(language, database);
  drop_missing_modules(language, database);
}

static bool leave_out_function(Language *language, const char *name) {
  for (size_t kind = 0; kind < FUNCTION_KIND_COUNT; kind++) {
    GPtrArray *choices = language->choices[kind];
    for (guint i = choices->len; i--;)
      if (name_is(text_of(name), ((Function *)choices->pdata[i])->name))
        g_ptr_array_remove_index(choices, i);
  }
  return language_function(language, text_of(name), 1);
}

static bool leave_out_words(Language *language, const char *class,
                            const char *name) {
  Words *words = dictionary_words(language->dictionary, class);
  guint count = words->len;
  for (guint i = count; i--;)
    if (!g_ascii_strncasecmp(words->pdata[i], name, strlen(name)))
      g_ptr_array_remove_index(words, i);
  return words->len < count;
}

bool discover_leave_out(Language *language, const char *name) {
  bool is_module = leave_out_words(language, "module", name);
  bool is_function = leave_out_function(language, name);
  g_autofree char *shape = g_strconcat("likely_", name, nullptr);
  lack_rule(language, shape);
  return lack_rule(language, name) || is_module || is_function;
}
