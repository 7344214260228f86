// Hazards of writes: SQL does not say in which order they visit their rows.

#include "harness/sql/determinism/analysis.h"

static bool resolves_conflicts(const Sql *write, const Table *table) {
  const Sql *verb = sql_child(write, SQL_VERB);
  if (!verb || sql_has_word(verb, "ABORT"))
    return sql_child(write, SQL_UPSERT);
  return sql_has_word(verb, "IGNORE") || sql_has_word(verb, "REPLACE") ||
         sql_child(write, SQL_UPSERT) ||
         sql_find(table->definition, SQL_ON_CONFLICT);
}

static bool touches_several_rows(Analysis *analysis, const Sql *write) {
  Arena *arena = analysis->arena;
  Sql *select = sql_child(write, SQL_SELECT);
  if (write->kind == SQL_INSERT && !select)
    return false;
  const Sql *values = insert_values(write);
  if (values)
    return arm_row_count(values) > 1;
  Sql *rows =
      select ? select
             : clauses_join(arena,
                            (Clauses){.results = sql_integer(arena, 1),
                                      .from = scope_from(arena, write->scope),
                                      .where = clauses_of(write).where});
  return probe_finds_row(
      analysis, sql_child(write, SQL_TARGET),
      sql_text(arena, "SELECT 1 FROM ($) LIMIT 1 OFFSET 1", rows));
}

static bool insert_shows_order(const Sql *insert, const Table *table) {
  if (insert_values(insert)) {
    SQL_EACH(upsert, insert) {
      if (upsert->kind == SQL_UPSERT && sql_find(upsert, SQL_SELECT))
        return true;
    }
    return false;
  }
  return table_rowid_alias(table) || resolves_conflicts(insert, table);
}

static bool shows_order(const Sql *write, const Table *table) {
  if (write->kind == SQL_INSERT)
    return insert_shows_order(write, table);
  return sql_child(write, SQL_LIMIT) || sql_child(write, SQL_FROM) ||
         resolves_conflicts(write, table) ||
         sql_find(sql_list(write), SQL_SELECT) ||
         sql_find(sql_list(write), SQL_IN_TABLE);
}

static void analyse_trigger(Analysis *analysis, Object *trigger) {
  const Sql *timing = sql_child(trigger->definition, SQL_TIMING);
  if (!sql_has_word(timing, "AFTER"))
    analysis_flag(analysis, "a trigger runs before the row is written");
  if (!g_hash_table_add(analysis->visited, trigger))
    return;
  bool in_trigger = analysis->in_trigger;
  analysis->in_trigger = true;
  analyse(analysis, trigger->definition);
  analysis->in_trigger = in_trigger;
}

static void analyse_definition(Analysis *analysis, const Sql *node) {
  if (node->kind == SQL_DEFAULT || node->kind == SQL_CHECK)
    analyse(analysis, node);
  else
    SQL_EACH(child, node) { analyse_definition(analysis, child); }
}

static bool takes_random_rowids(Analysis *analysis, const Sql *insert,
                                const Table *table) {
  Sql *target = sql_child(insert, SQL_TARGET);
  return insert->kind == SQL_INSERT && table_rowid_alias(table) &&
         probe_finds_row(
             analysis, target,
             sql_text(
                 analysis->arena,
                 "SELECT 1 FROM $ WHERE $ = 9223372036854775807", target,
                 sql_name(analysis->arena, table_rowid_alias(table)->name)));
}

void analyse_write(Analysis *analysis, const Sql *write) {
  Workspace *workspace = analysis->workspace;
  const Table *table = sql_child(write, SQL_TARGET)->source->table;
  Object *trigger = table->newest_trigger;
  size_t triggers = table->trigger_count;
  bool cascades = database_has_setting(&workspace->database, analysis->arena,
                                       "foreign_keys");
  if (table->kind != TABLE_STORED || workspace->catalog.is_partial)
    analysis_flag(analysis, "it writes a view, a virtual table, or under a "
                            "schema that we could not read");
  CATALOG_EACH(other, &workspace->catalog, SQL_CREATE_TRIGGER) {
    if (triggers > 1 || cascades)
      analysis_flag(analysis, "triggers may run in any order");
  }
  if (table->kind == TABLE_STORED && write->kind != SQL_DELETE)
    analyse_definition(analysis, table->definition);
  if (trigger)
    analyse_trigger(analysis, trigger);
  if ((trigger || cascades || shows_order(write, table)) &&
      touches_several_rows(analysis, write))
    analysis_flag(analysis,
                  "its outcome shows the order in which it visits rows");
  if (takes_random_rowids(analysis, write, table))
    analysis_flag(analysis, "after the largest rowid, new ones are random");
}
