// UPDATE and DELETE, and the parts that INSERT shares with them.

#include "harness/sql/bind/binder.h"

static bool fires_on(const Object *trigger, const Sql *write) {
  return sql_has_word(sql_child(trigger->definition, SQL_EVENT),
                      write_event(write));
}

static bool has_trigger(const Binder *binder, const Table *view,
                        const Sql *write) {
  CATALOG_EACH(trigger, binder->catalog, SQL_CREATE_TRIGGER) {
    if (trigger->table == view && fires_on(trigger, write))
      return true;
  }
  return false;
}

static const Table *choose_target(Binder *binder, const Sql *write) {
  Sql *target = sql_child(write, SQL_TARGET);
  const Sql *schema = sql_child(target, SQL_SCHEMA);
  Sql *name = sql_child(target, SQL_NAME);
  // A trigger that never fires tests nothing.
  if (binder->repairs && !name->spelled && !binder->in_trigger &&
      choice_of(name) % 3)
    CATALOG_EACH(trigger, binder->catalog, SQL_CREATE_TRIGGER) {
      if (fires_on(trigger, write))
        *name = *sql_name(binder->arena, trigger->table->name);
    }
  const Object *object = choose_object(binder, schema, name, is_readable_table);
  if (binder->repairs && object && !is_writable_table(object) &&
      !has_trigger(binder, object->table, write))
    object = choose_object(binder, schema, name, is_writable_table);
  return object ? object->table : nullptr;
}

// Most writes to a table with constraints would fail without this.
static void repair_verb(Binder *binder, const Sql *write, const Table *table) {
  Sql *verb = sql_child(write, SQL_VERB);
  bool resolves_keys =
      sql_has_word(verb, "REPLACE") || sql_child(write, SQL_UPSERT);
  bool may_fail = table->has_checks || (table->keys && !resolves_keys);
  if (!verb || !may_fail || sql_has_word(verb, "IGNORE") ||
      binder_one_in(binder, binder->in_refill ? 60 : 12))
    return;
  verb->count = 1;
  sql_first(verb)->text =
      text_of(write->kind == SQL_INSERT ? "INSERT" : "UPDATE");
  sql_append(binder->arena, verb, sql_word(binder->arena, "OR"));
  sql_append(
      binder->arena, verb,
      sql_word(binder->arena, !table->has_checks && binder_one_in(binder, 5)
                                  ? "REPLACE"
                                  : "IGNORE"));
}

const Table *bind_target(Binder *binder, Sql *write) {
  Sql *target = sql_child(write, SQL_TARGET);
  if (binder->repairs) {
    *target =
        *sql_make(binder->arena, SQL_TARGET, "$", sql_child(target, SQL_NAME));
    if (binder->in_trigger)
      sql_remove(write, sql_child(write, SQL_WITH));
  }
  const Table *table = choose_target(binder, write);
  if (!table) {
    binder->is_useless = binder->met_unknown_table = true;
    return nullptr;
  }
  if (binder->repairs)
    repair_verb(binder, write, table);
  Scope *scope = scope_new(binder->arena, write, binder->place.scope);
  write->scope = binder->place.scope = scope;
  // A target takes no alias, so it must be the first to use its name.
  binder->source_names = nullptr;
  bind_source_name(binder, target, sql_child(target, SQL_NAME)->text, table);
  bind_with(binder, sql_child(write, SQL_WITH));
  return table;
}

static bool is_integer(const Sql *value) {
  if (value->kind != SQL_LITERAL)
    return false;
  size_t digits = value->text.data[0] == '-';
  while (digits < value->text.size && g_ascii_isdigit(value->text.data[digits]))
    digits++;
  return digits == value->text.size && digits < 19;
}

void fit_to_column(Binder *binder, const Table *table, const Column *column,
                   Sql *value) {
  if (!binder->repairs)
    return;
  // A collation matters only to text.
  if (value->kind == SQL_LITERAL && !value->spelled &&
      !typing_is_binary(column->typing) && !binder_one_in(binder, 3))
    value->text =
        language_word(binder->language, "likely_letter", value->symbol);
  // A comparison with NULL selects nothing. Refills keep to the values that the
  // queries before them have drawn on.
  if (value->kind == SQL_LITERAL && !sql_is_word(value, "NULL") &&
      !binder->in_refill) {
    pool_add(column->pool, value->text);
    pool_add(&binder->catalog->pool, value->text);
  }
  Sql *type = sql_child(column->definition, SQL_TYPE);
  if (!type || (!column->is_rowid && !table->is_strict) ||
      name_is(type->text, "ANY") || sql_is_word(value, "NULL") ||
      (is_integer(value) && column->typing.affinities != AFFINITY_BLOB))
    return;
  sql_wrap(binder->arena, value, SQL_CAST, "CAST($ AS $)",
           sql_copy(binder->arena, type));
}

void bind_assignments(Binder *binder, const Table *table, Sql *list) {
  SQL_EACH(assignment, list) {
    Sql *left = sql_first(assignment), *value = sql_last(assignment);
    Sql *names = left->kind == SQL_COLUMNS ? sql_list(left)
                                           : sql_list_of(binder->arena, left);
    const Column *column = nullptr;
    SQL_EACH(name, names) {
      column = choose_writable(binder, table, name, nullptr);
      binder->is_useless |= !column;
    }
    binder->last_column = column;
    bind_vector(binder, value, names->count);
    if (column && names->count == 1)
      fit_to_column(binder, table, column, value);
  }
}

void bind_returning(Binder *binder, Sql *write, const Table *table) {
  Sql *returning = sql_child(write, SQL_RETURNING);
  if (!returning)
    return;
  if (binder->repairs && (binder->in_trigger || table->kind != TABLE_STORED)) {
    sql_remove(write, returning);
    return;
  }
  binder->place =
      (Place){.scope = scope_new(binder->arena, returning, nullptr)};
  scope_add(binder->arena, binder->place.scope, table->name, table);
  bind_results(binder, sql_list(returning), (Shape){});
}

void bind_update(Binder *binder, Sql *update) {
  Place outer = binder->place;
  const Table *table = bind_target(binder, update);
  if (!table)
    return;
  // The joins of FROM cannot see the target.
  Scope *scope = binder->place.scope;
  Source *target = scope->first;
  scope->first = scope->last = nullptr;
  bind_from(binder, sql_child(update, SQL_FROM));
  target->next = scope->first;
  scope->first = target;

  if (update->kind == SQL_UPDATE)
    bind_assignments(binder, table, sql_list(update));
  bind_clause(binder, sql_child(update, SQL_WHERE));
  bind_clause(binder, sql_child(update, SQL_ORDER_BY));
  bind_clause(binder, sql_child(update, SQL_LIMIT));
  bind_returning(binder, update, table);
  binder->place = outer;
}
