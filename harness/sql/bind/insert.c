// INSERT and its upserts.

#include "harness/sql/bind/binder.h"

// The names of the columns that it fills, as a LIST.
static Sql *bind_filled(Binder *binder, Sql *insert, const Table *table) {
  Sql *names = sql_list(sql_child(insert, SQL_COLUMNS));
  if (names) {
    for (size_t i = 0; binder->repairs && i < names->count; i++)
      if (!choose_writable(binder, table, names->children[i], names))
        names->count = (uint32_t)i;
    return names;
  }
  names = sql_new_list(binder->arena);
  for (size_t i = 0; i < table->column_count; i++)
    if (!table->columns[i].is_generated)
      sql_append(binder->arena, names,
                 sql_name(binder->arena, table->columns[i].name));
  return names;
}

static void fit_rows(Binder *binder, const Table *table, const Sql *names,
                     const Sql *arm) {
  for (size_t row = 0; row < arm_row_count(arm); row++)
    for (size_t i = 0; i < names->count; i++) {
      const Column *column = table_column(table, names->children[i]->text);
      if (column)
        fit_to_column(binder, table, column, arm_row(arm, row)->children[i]);
    }
}

static void repair_rows(Binder *binder, Sql *insert, const Table *table,
                        const Sql *names) {
  Arena *arena = binder->arena;
  Sql *select = sql_child(insert, SQL_SELECT), *last = nullptr;
  SQL_EACH(arm, select) {
    if (sql_is_arm(arm))
      fit_rows(binder, table, names, last = arm);
  }
  Sql *from = sql_child(last, SQL_FROM);
  // Without a WHERE, ON CONFLICT would read as the ON of a join.
  if (from && sql_child(insert, SQL_UPSERT) && !sql_child(last, SQL_WHERE))
    sql_insert(arena, last, sql_position(last, from) + 1,
               sql_make(arena, SQL_WHERE, "WHERE $", sql_integer(arena, 1)));
  // Tables must stay small, or every join would run out of steps.
  if (from && sql_last(from)->count > 1 && !sql_child(select, SQL_LIMIT))
    sql_append(arena, select,
               sql_make(arena, SQL_LIMIT, "LIMIT $", sql_integer(arena, 3)));
}

static const Key *choose_key(Binder *binder, const Table *table) {
  const Key *key = table->keys;
  while (key && key->next && binder_one_in(binder, 2))
    key = key->next;
  return key;
}

static void bind_conflict_target(Binder *binder, Sql *target,
                                 const Table *table) {
  Place place = binder->place;
  bool repairs = binder->repairs;
  if (repairs) {
    const Key *key = choose_key(binder, table);
    *target =
        *sql_copy(binder->arena, sql_make(binder->arena, SQL_CONFLICT_TARGET,
                                          "($)$", key->terms, key->where));
  }
  enter_table(binder, target, table);
  binder->repairs = false;
  bind_clause(binder, target);
  binder->repairs = repairs;
  binder->place = place;
}

// Quoted, a value keeps its type in any column.
static void assign_excluded(Binder *binder, Sql *assignments,
                            const Source *excluded) {
  Arena *arena = binder->arena;
  const Table *table = excluded->table;
  SQL_EACH(assignment, assignments) {
    Sql *value = sql_last(assignment);
    if (value->kind != SQL_COLUMN || sql_last(value)->spelled ||
        binder_one_in(binder, 3))
      continue;
    const Column *column =
        &table->columns[choice_of(sql_last(value)) % table->column_count];
    Sql *source = scope_reference(arena, excluded, column, true);
    if (binder_one_in(binder, 2))
      source = call_on(arena, "quote", source);
    *value = *sql_copy(arena, source);
  }
}

static void bind_upserts(Binder *binder, Sql *insert, const Table *table) {
  Scope *scope = (Scope *)insert->scope;
  Source *excluded =
      scope_add(binder->arena, scope, text_of("excluded"), table);
  excluded->needs_qualifier = true;
  binder->place.scope = scope;
  SQL_EACH(upsert, insert) {
    if (upsert->kind != SQL_UPSERT)
      continue;
    Sql *target = sql_child(upsert, SQL_CONFLICT_TARGET);
    // Old releases need a target, and new ones need it on all but the last.
    if (binder->repairs && !target)
      sql_insert(binder->arena, upsert, 2,
                 target = sql_new_list(binder->arena));
    if (target)
      bind_conflict_target(binder, target, table);
    if (sql_list(upsert) && binder->repairs)
      assign_excluded(binder, sql_list(upsert), excluded);
    if (sql_list(upsert))
      bind_assignments(binder, table, sql_list(upsert));
    bind_clause(binder, sql_child(upsert, SQL_WHERE));
  }
}

void bind_insert(Binder *binder, Sql *insert) {
  Place outer = binder->place;
  const Table *table = bind_target(binder, insert);
  if (!table)
    return;
  Sql *select = sql_child(insert, SQL_SELECT);
  if (binder->repairs) {
    while ((!table->keys || !select) && sql_child(insert, SQL_UPSERT))
      sql_remove(insert, sql_child(insert, SQL_UPSERT));
    if (!select)
      sql_remove(insert, sql_child(insert, SQL_COLUMNS));
  }
  const Sql *names = bind_filled(binder, insert, table);
  if ((binder->is_useless |=
       !names->count || (!select && binder->in_trigger)) &&
      binder->repairs)
    return;
  binder->place = outer;
  if (select)
    bind_select(binder, select, (Shape){.width = names->count});
  if (select && binder->repairs)
    repair_rows(binder, insert, table, names);
  if (sql_child(insert, SQL_UPSERT))
    bind_upserts(binder, insert, table);
  bind_returning(binder, insert, table);
  binder->place = outer;
}
