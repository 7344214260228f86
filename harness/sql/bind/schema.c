// Indexes, views and triggers.

#include "harness/sql/bind/binder.h"

static const Table *bind_owner(Binder *binder, Sql *create, ObjectTest *suits) {
  const Object *owner = choose_object(binder, sql_child(create, SQL_SCHEMA),
                                      sql_child(create, SQL_NAME), suits);
  binder->is_useless = binder->met_unknown_table = !owner;
  return create->table = owner ? owner->table : nullptr;
}

static bool has_earlier_term(const Sql *terms, const Sql *term,
                             const Column *column) {
  for (size_t i = 0; terms->children[i] != term; i++) {
    const Sql *earlier = sql_stripped(sql_first(terms->children[i]));
    if (earlier->kind == SQL_COLUMN && earlier->column == column)
      return true;
  }
  return false;
}

static void repair_term(Binder *binder, const Sql *terms, const Sql *term) {
  Sql *inner = sql_stripped(sql_first(term));
  // A string there would be taken for the name of a column. And a second term
  // on one column gives a search nothing more.
  bool is_string = inner->kind == SQL_LITERAL && inner->text.data[0] == '\'';
  if (is_string || (inner->kind == SQL_COLUMN &&
                    has_earlier_term(terms, term, inner->column)))
    bind_instead(binder, inner, fresh_column(binder));
}

void bind_create_index(Binder *binder, Sql *create) {
  const Table *table = bind_owner(binder, create, is_stored_table);
  if (!table)
    return;
  choose_new_name(binder, sql_child(create, SQL_DECLARED), "i");
  enter_table(binder, create, table);
  bind_clause(binder, create);
  if (binder->repairs)
    SQL_EACH(term, sql_list(create)) {
      repair_term(binder, sql_list(create), term);
    }
}

void bind_create_view(Binder *binder, Sql *create) {
  Sql *declared = sql_child(create, SQL_DECLARED);
  choose_new_name(binder, declared,
                  create->kind == SQL_CREATE_VIEW ? "v" : "t");
  const Sql *names = sql_child(create, SQL_COLUMNS);
  Table *table =
      bind_select(binder, sql_last(create),
                  (Shape){.width = names ? sql_list(names)->count : 0,
                          .needs_names = true,
                          .names = names});
  Table *view = ARENA_NEW(binder->arena, Table, 1);
  *view = *table;
  view->kind = table->kind == TABLE_UNKNOWN ? TABLE_UNKNOWN : TABLE_VIEW;
  view->name = sql_last(declared)->text;
  view->definition = create;
  view->is_broken = binder->met_unknown_table && !binder->repairs;
  create->table = view;
}

static bool can_have_trigger(const Object *object) {
  return is_readable_table(object) && object->table->kind != TABLE_VIRTUAL;
}

static void repair_trigger_head(Binder *binder, Sql *create,
                                const Table *table) {
  Sql *timing = sql_child(create, SQL_TIMING);
  Sql *event = sql_child(create, SQL_EVENT);
  if (table->kind == TABLE_VIEW || sql_has_word(timing, "INSTEAD")) {
    sql_remove(create, timing);
    sql_insert(binder->arena, create, sql_position(create, event),
               sql_make(binder->arena, SQL_TIMING,
                        table->kind == TABLE_VIEW ? "INSTEAD OF" : "AFTER"));
  }
  if (sql_list(event))
    SQL_EACH(name, sql_list(event)) {
      binder->is_useless |= !choose_writable(binder, table, name, nullptr);
    }
}

void bind_create_trigger(Binder *binder, Sql *create) {
  const Table *table = bind_owner(binder, create, can_have_trigger);
  if (!table)
    return;
  choose_new_name(binder, sql_child(create, SQL_DECLARED), "r");
  if (binder->repairs)
    repair_trigger_head(binder, create, table);
  Scope *scope = scope_new(binder->arena, create, nullptr);
  const Sql *event = sql_child(create, SQL_EVENT);
  if (!sql_has_word(event, "DELETE"))
    scope_add(binder->arena, scope, text_of("new"), table)->needs_qualifier =
        true;
  if (!sql_has_word(event, "INSERT"))
    scope_add(binder->arena, scope, text_of("old"), table)->needs_qualifier =
        true;
  binder->in_trigger = true;
  SQL_EACH(part, create) {
    binder->place = (Place){.scope = scope};
    binder->ctes = nullptr;
    if (part->kind == SQL_WHERE)
      bind_clause(binder, part);
    else if (part->kind == SQL_SELECT || sql_is_write(part))
      bind_statement(binder, part);
  }
}
