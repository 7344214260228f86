// Stores candidate databases and runs queries on them.

#include "harness/sql/determinism/determinism.h"
#include "harness/sql/equiv/lab/compile.h"
#include "harness/sql/tree/render.h"

static void renew_steps(Lab *lab) {
  Database *database = &lab->workspace.database;
  database->steps_left = database->budget.steps;
}

static void bind_row(sqlite3_stmt *insert, const Relation *relation,
                     const Cell *row) {
  for (int i = 0; i < (int)relation->width; i++) {
    char spelling[CELL_SPELLING_SIZE];
    Value value =
        cell_value(&row[i], relation->attributes[i].domain.kind, spelling);
    if (value.type == SQLITE_INTEGER)
      sqlite3_bind_int64(insert, i + 1, value.integer);
    else if (value.type == SQLITE_FLOAT)
      sqlite3_bind_double(insert, i + 1, value.real);
    else // which binds NULL if there are no bytes
      sqlite3_bind_text(insert, i + 1, value.bytes.data, (int)value.bytes.size,
                        row[i].text ? SQLITE_STATIC : SQLITE_TRANSIENT);
  }
}

static bool runs_to_end(sqlite3_stmt *statement) {
  bool ok = sqlite3_step(statement) == SQLITE_DONE;
  sqlite3_reset(statement);
  return ok;
}

static bool insert_row(Lab *lab, const Relation *relation, const Cell *row) {
  RELATION_EACH(attribute, relation) {
    if (attribute->is_required && row[attribute->position].is_null)
      return false;
  }
  Store *store = &lab->stores[relation->index];
  bind_row(store->insert, relation, row);
  bool ok = runs_to_end(store->insert) && sqlite3_changes(lab_connection(lab));
  store->has_held_row |= ok;
  return ok;
}

// Returns whether every row went in.
static bool store_table(Lab *lab, Data *data, const Relation *relation) {
  uint32_t count = data_count(data, relation);
  runs_to_end(lab->stores[relation->index].clear);
  for (uint32_t row = 0; row < data_count(data, relation);)
    if (insert_row(lab, relation, data_row(data, relation, row)))
      row++;
    else
      data_remove_row(data, relation, row);
  data_assign_table(lab->stored, data, relation);
  return data_count(data, relation) == count;
}

void lab_store(Lab *lab, Data *data) {
  // An interrupted write would roll the other tables back.
  int64_t deadline = lab->deadline;
  lab->deadline = lab->workspace.database.steps_left = INT64_MAX;
  for (bool is_whole = false; !is_whole;) {
    is_whole = true;
    data_drop_orphans(data);
    SCHEMA_EACH(relation, &lab->schema) {
      if (!data_same_table(data, lab->stored, relation))
        is_whole &= store_table(lab, data, relation);
    }
  }
  lab->deadline = deadline;
}

const char *lab_refusal(Lab *lab, const Data *data, const Relation *relation) {
  g_autoptr(Data) nothing = data_new(&lab->schema);
  lab_store(lab, nothing);
  g_autoptr(GString) sql =
      g_string_new(sqlite3_sql(lab->stores[relation->index].insert));
  g_string_replace(sql, "OR IGNORE", "OR ABORT", 1);
  sqlite3_stmt *insert = compile_text(lab, text_in(sql));
  bind_row(insert, relation, data_row(data, relation, 0));
  const char *refusal = runs_to_end(insert)
                            ? nullptr
                            : arena_printf(&lab->workspace.arena, "%s",
                                           sqlite3_errmsg(lab_connection(lab)))
                                  .data;
  sqlite3_finalize(insert);
  runs_to_end(lab->stores[relation->index].clear);
  return refusal;
}

static bool finish(Lab *lab, const Prepared *query, sqlite3_stmt *statement,
                   int status) {
  if (status != SQLITE_DONE) {
    lab->failed = query;
    lab->ran_out_of_steps = status == SQLITE_INTERRUPT;
    g_strlcpy(lab->failure,
              lab->ran_out_of_steps ? "it did not end in time"
                                    : sqlite3_errmsg(lab_connection(lab)),
              sizeof lab->failure);
  }
  sqlite3_reset(statement);
  return status == SQLITE_DONE;
}

bool lab_keeps_rules(Lab *lab) {
  for (guint i = 0; i < lab->rules->len; i++) {
    const Prepared *rule = &g_array_index(lab->rules, Prepared, i);
    lab->workspace.database.steps_left = INT64_MAX;
    if (!runs_to_end(rule->plain)) {
      lab->failed = rule;
      return false;
    }
  }
  return true;
}

static bool run_all(Lab *lab, bool watches, bool on_shifted_grid) {
  Rounding rounding = {lab->problem->dialect, on_shifted_grid};
  for (guint i = 0; i < lab->queries->len; i++) {
    const Prepared *query = lab_query(lab, i);
    sqlite3_stmt *statement =
        watches && query->watched ? query->watched : query->plain;
    lab->digests[i] = (Digest){};
    renew_steps(lab);
    int status;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW)
      digest_add_row(&lab->digests[i], statement, rounding);
    if (!finish(lab, query, statement, status))
      return false;
  }
  return true;
}

void lab_watch(Lab *lab) {
  nearness_register(&lab->nearness, lab_connection(lab));
  for (guint i = 0; i < lab->queries->len; i++) {
    Prepared *query = lab_query(lab, i);
    Sql *copy = nearness_watch(&lab->nearness, &lab->scratch, query->tree);
    if (copy != query->tree)
      query->watched = compile_text(lab, sql_render(&lab->scratch, copy));
  }
}

bool lab_explore(Lab *lab) {
  nearness_begin(&lab->nearness);
  return run_all(lab, true, false);
}

bool lab_run(Lab *lab, bool on_shifted_grid) {
  return run_all(lab, false, on_shifted_grid);
}

const Rows *lab_rows(Lab *lab, const Prepared *query, Arena *arena) {
  Rows *rows = rows_new(arena);
  renew_steps(lab);
  int status;
  while ((status = sqlite3_step(query->plain)) == SQLITE_ROW)
    rows_append(rows, lab->workspace.database.engine, query->plain);
  return finish(lab, query, query->plain, status) ? rows : nullptr;
}

// Probes take their memory from the workspace, where it would pile up.
static void swap_arenas(Lab *lab) {
  Arena arena = lab->workspace.arena;
  lab->workspace.arena = lab->scratch;
  lab->scratch = arena;
}

static const char *hazard_of(Lab *lab, const Sql *tree) {
  Determinism determinism = determinism_of(&lab->workspace, tree);
  return determinism.hazard || !determinism.is_loose
             ? determinism.hazard
             : "it keeps any one of several values that are equal but not "
               "the same";
}

const char *lab_hazard(Lab *lab, const Prepared *query) {
  arena_reset(&lab->scratch);
  swap_arenas(lab);
  const char *hazard = hazard_of(lab, query->tree);
  swap_arenas(lab);
  return hazard;
}

// The order is fixed if skipping the first row would be.
bool lab_order_is_fixed(Lab *lab, const Prepared *query) {
  arena_reset(&lab->scratch);
  swap_arenas(lab);
  Arena *arena = &lab->workspace.arena;
  Sql *skipping = sql_copy(arena, query->tree);
  sql_remove(skipping, sql_child(skipping, SQL_LIMIT));
  sql_append(arena, skipping,
             sql_make(arena, SQL_LIMIT, "LIMIT $ OFFSET $",
                      sql_integer(arena, INT32_MAX), sql_integer(arena, 1)));
  workspace_bind(&lab->workspace, skipping);
  bool is_fixed = !hazard_of(lab, skipping);
  swap_arenas(lab);
  return is_fixed;
}
