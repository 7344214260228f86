#include "harness/sql/workspace.h"
#include "harness/sql/catalog/load.h"
#include "harness/sql/tree/render.h"
#include "harness/sql/tree/tokens.h"

#include <xxhash.h>

void workspace_open(Workspace *workspace, Language *language,
                    const Engine *engine, Budget budget) {
  GString *history = workspace->history;
  *workspace = (Workspace){.language = language,
                           .arena = workspace->arena,
                           .is_stale = engine->hook !=
                                       nullptr, // it may have made tables
                           .history = history ? g_string_truncate(history, 0)
                                              : g_string_new(nullptr)};
  arena_reset(&workspace->arena);
  database_open(&workspace->database, engine, budget);
}

void workspace_close(Workspace *workspace) {
  database_close(&workspace->database);
}

void workspace_free(Workspace *workspace) {
  arena_free(&workspace->arena);
  if (workspace->history)
    g_string_free(workspace->history, true);
}

void workspace_forget(Workspace *workspace) {
  arena_reset(&workspace->arena);
  workspace->catalog = (Catalog){};
  workspace->is_stale = true;
}

static bool is_creation(const Sql *statement) {
  return statement->kind >= SQL_CREATE_TABLE &&
         statement->kind <= SQL_CREATE_TABLE_AS;
}

static Surroundings surroundings_of(Workspace *workspace, bool needs_catalog) {
  Surroundings surroundings = {
      workspace->language, &workspace->catalog, &workspace->arena,
      database_in_transaction(&workspace->database), workspace->has_savepoint};
  if (workspace->is_stale && needs_catalog) {
    catalog_load(workspace->language, &workspace->database, &surroundings);
    workspace->is_stale = false;
  }
  return surroundings;
}

void workspace_bind(Workspace *workspace, Sql *statement) {
  Surroundings surroundings = surroundings_of(
      workspace, statement->kind == SQL_SELECT || sql_is_write(statement));
  if (!bind_written(&surroundings, statement) && is_creation(statement))
    workspace->is_stale = true;
  sql_freeze(&workspace->arena, statement);
}

bool workspace_repair(Workspace *workspace, Sql *statement, uint64_t seed) {
  Surroundings surroundings = surroundings_of(workspace, true);
  if (!bind_generated(&surroundings, statement, seed))
    return false;
  sql_freeze(&workspace->arena, statement);
  return true;
}

// Whether its tree tells us all that it did to the catalog.
static bool is_plain_creation(const Catalog *catalog, const Sql *statement) {
  const Sql *declared = sql_child(statement, SQL_DECLARED);
  return statement->kind <= SQL_CREATE_TRIGGER && statement->table &&
         !sql_child(statement, SQL_TEMPORARY) &&
         !sql_child(declared, SQL_SCHEMA) &&
         !catalog_find(catalog, nullptr, sql_last(declared)->text) &&
         !catalog->has_temporaries && !catalog->has_broken_views;
}

static void update_catalog(Workspace *workspace, Sql *statement) {
  if (is_creation(statement)) {
    if (!workspace->is_stale &&
        is_plain_creation(&workspace->catalog, statement))
      catalog_declare(&workspace->catalog, &workspace->arena, statement);
    else
      workspace->is_stale = true;
  }
  workspace->is_stale |= statement->kind == SQL_ALTER_TABLE ||
                         statement->kind == SQL_DROP ||
                         statement->kind == SQL_ROLLBACK;
  if (statement->kind >= SQL_COMMIT && statement->kind <= SQL_RELEASE)
    workspace->has_savepoint = statement->kind == SQL_SAVEPOINT;
}

static const char *taint_of_pragma(const Workspace *workspace, Text sql) {
  if (sql_mentions(sql, "writable_schema"))
    return "the schema was writable";
  if (sql_mentions(sql, "ignore_check_constraints"))
    return "constraints were ignored";
  if (sql_mentions(sql, "full_column_names") ||
      sql_mentions(sql, "short_column_names"))
    return "a pragma renamed the columns of subqueries";
  if (sql_mentions(sql, "journal_mode") && sql_mentions(sql, "off"))
    return "without a journal, nothing can be rolled back";
  if (sql_mentions(sql, "case_sensitive_like") &&
      (workspace->catalog.objects || workspace->is_stale))
    return "LIKE changed its meaning under the schema";
  return nullptr;
}

static const char *taint_of(const Workspace *workspace, const Sql *statement,
                            Text sql) {
  if (!statement || statement->kind == SQL_PRAGMA)
    return taint_of_pragma(workspace, sql);
  const Sql *name = sql_child(sql_child(statement, SQL_TARGET), SQL_NAME);
  return name && catalog_is_shadow(&workspace->catalog, name->text)
             ? "a virtual table's own tables were changed"
             : nullptr;
}

Answer workspace_apply(Workspace *workspace, Sql *statement, Text sql) {
  bool was_in_transaction = database_in_transaction(&workspace->database);
  Answer answer = database_run(&workspace->database, sql, nullptr);
  if (answer.ok || answer.constraint) {
    g_string_append_len(workspace->history, sql.data, (gssize)sql.size + 1);
    workspace->identity =
        XXH3_64bits_withSeed(sql.data, sql.size, workspace->identity);
    if (!statement || statement->kind == SQL_PRAGMA) {
      workspace->may_reverse |= sql_mentions(sql, "reverse_unordered_selects");
      workspace->may_be_case_sensitive |=
          sql_mentions(sql, "case_sensitive_like");
    }
    if (!workspace->taint)
      workspace->taint = taint_of(workspace, statement, sql);
  }
  if (answer.ok && statement)
    update_catalog(workspace, statement);
  bool was_rolled_back = !answer.ok && was_in_transaction &&
                         !database_in_transaction(&workspace->database);
  workspace->is_stale |= !statement || was_rolled_back;
  return answer;
}
