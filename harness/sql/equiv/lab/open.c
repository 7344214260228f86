// Sets a problem up on SQLite.

#include "harness/sql/equiv/data/harvest.h"
#include "harness/sql/equiv/lab/compile.h"
#include "harness/sql/equiv/mysql/mysql.h"

enum { STEPS_PER_CALL = 1000 };

// The search raises the steps if the queries need more.
static const Budget FIRST_BUDGET = {
    .steps = 200000, .length = 1000000, .pattern = 1000, .program = 20000000};

static int spend_steps(void *context) {
  Lab *lab = context;
  return (lab->workspace.database.steps_left -= STEPS_PER_CALL) < 0 ||
         lab_is_late(lab);
}

static const char *quoted(Lab *lab, const char *name) {
  return dialect_quote(DIALECT_SQLITE, &lab->workspace.arena, name);
}

static void open_store(Lab *lab, const Relation *relation) {
  Arena *arena = &lab->workspace.arena;
  const char *name = quoted(lab, relation->name);
  g_autoptr(GString) insert = g_string_new(nullptr);
  // OR IGNORE overrides any ON CONFLICT that would replace another row.
  g_string_printf(insert, "INSERT OR IGNORE INTO %s VALUES (?", name);
  for (size_t i = 1; i < relation->width; i++)
    g_string_append(insert, ", ?");
  g_string_append_c(insert, ')');
  lab->stores[relation->index] = (Store){
      .clear = compile_text(lab, arena_printf(arena, "DELETE FROM %s", name)),
      .insert = compile_text(lab, text_in(insert))};
}

// Rows without parents never reach SQLite, but only SQLite knows how a cell
// compares once it is stored.
static void add_link_rule(Lab *lab, const Link *link) {
  g_autoptr(GString) sql = g_string_new(nullptr);
  g_string_printf(sql, "SELECT 1 FROM %s AS c WHERE ",
                  quoted(lab, link->child[0]->relation->name));
  for (size_t i = 0; i < link->width && !link->null_needs_parent; i++)
    g_string_append_printf(sql, "c.%s NOTNULL AND ",
                           quoted(lab, link->child[i]->name));
  g_string_append_printf(sql, "NOT EXISTS (SELECT 1 FROM %s AS p WHERE 1",
                         quoted(lab, link->parent[0]->relation->name));
  for (size_t i = 0; i < link->width; i++)
    g_string_append_printf(sql, " AND p.%s IS +c.%s",
                           quoted(lab, link->parent[i]->name),
                           quoted(lab, link->child[i]->name));
  g_string_append_c(sql, ')');
  Prepared rule = {.plain = compile_text(lab, text_in(sql))};
  g_array_append_val(lab->rules, rule);
}

static Prepared *add_slot(GArray *list) {
  g_array_set_size(list, list->len + 1);
  return &g_array_index(list, Prepared, list->len - 1);
}

static bool compile_all(Lab *lab, const GArray *passages, Dialect dialect,
                        GArray *list) {
  for (guint i = 0; i < passages->len; i++)
    if (!compile_query(lab, &g_array_index(passages, Passage, i), dialect,
                       add_slot(list)))
      return false;
  return true;
}

static void harvest(Lab *lab) {
  Schema *schema = &lab->schema;
  Lineage lineage = lineage_new(&lab->workspace.arena);
  CATALOG_EACH(table, &lab->workspace.catalog, SQL_CREATE_TABLE) {
    harvest_checks(schema, table->definition);
  }
  for (guint i = 0; i < lab->queries->len; i++)
    harvest_statement(schema, &lineage, lab_query(lab, i)->tree, true);
  for (guint i = 0; i < lab->rules->len; i++) {
    const Prepared *rule = &g_array_index(lab->rules, Prepared, i);
    const Rows *broken = lab_rows(lab, rule, &lab->scratch);
    bool demands_rows = !broken || broken->count;
    harvest_statement(schema, &lineage, rule->tree, demands_rows);
  }
  CATALOG_EACH(table, &lab->workspace.catalog, SQL_CREATE_TABLE) {
    harvest_statement(schema, &lineage, table->definition, false);
  }
  lineage_clear(&lineage);
}

bool lab_open(Lab *lab, Language *language, const Engine *engine,
              const Problem *problem, bool uses_condition, Trouble *trouble) {
  *lab = (Lab){.problem = problem,
               .trouble = trouble,
               .definitions = g_string_new(nullptr),
               .query_count = problem->queries->len,
               .queries = g_array_new(false, true, sizeof(Prepared)),
               .rules = g_array_new(false, true, sizeof(Prepared)),
               .deadline = INT64_MAX};
  Workspace *workspace = &lab->workspace;
  workspace_open(workspace, language, engine, FIRST_BUDGET);
  sqlite3_progress_handler(lab_connection(lab), STEPS_PER_CALL, spend_steps,
                           lab);
  // On a few rows an index costs more than it saves.
  database_run(&workspace->database, text_of("PRAGMA automatic_index = OFF"),
               nullptr);
  if (problem->dialect == DIALECT_MYSQL)
    mysql_register(lab_connection(lab));
  if (!compile_schema(lab) ||
      !schema_read(&lab->schema, &workspace->database, problem, trouble) ||
      !compile_all(lab, problem->queries, problem->dialect, lab->queries) ||
      !compile_all(lab, problem->rules, DIALECT_SQLITE, lab->rules) ||
      (uses_condition && !compile_condition(lab, add_slot(lab->queries))))
    return false;
  harvest(lab);

  lab->digests = ARENA_NEW(&workspace->arena, Digest, lab->queries->len);
  lab->stores = ARENA_NEW(&workspace->arena, Store, lab->schema.relation_count);
  lab->stored = data_new(&lab->schema);
  SCHEMA_EACH(relation, &lab->schema) {
    if (relation->is_used)
      open_store(lab, relation);
  }
  LINK_EACH(link, &lab->schema) {
    if (link->child[0]->relation->is_used)
      add_link_rule(lab, link);
  }
  database_run(&workspace->database, text_of("BEGIN"), nullptr);
  return true;
}

static void finalize_all(GArray *list) {
  for (guint i = 0; i < list->len; i++) {
    sqlite3_finalize(g_array_index(list, Prepared, i).plain);
    sqlite3_finalize(g_array_index(list, Prepared, i).watched);
  }
  g_array_unref(list);
}

void lab_close(Lab *lab) {
  finalize_all(lab->queries);
  finalize_all(lab->rules);
  for (size_t i = 0; lab->stores && i < lab->schema.relation_count; i++) {
    sqlite3_finalize(lab->stores[i].clear);
    sqlite3_finalize(lab->stores[i].insert);
  }
  data_free(lab->stored);
  schema_clear(&lab->schema);
  workspace_close(&lab->workspace);
  workspace_free(&lab->workspace);
  arena_free(&lab->scratch);
  g_string_free(lab->definitions, true);
}
