// Repairs the columns and constraints of a table so that they agree.

#include "harness/sql/bind/binder.h"

static void drop_all(Sql *node, SqlKind kind) {
  while (sql_child(node, kind))
    sql_remove(node, sql_child(node, kind));
}

static void drop_repeats(Sql *node, SqlKind kind) {
  const Sql *first = sql_child(node, kind);
  for (size_t i = node->count; first && i--;)
    if (node->children[i]->kind == kind && node->children[i] != first)
      sql_remove(node, node->children[i]);
}

void repair_column(Binder *binder, Sql *definition, bool is_strict) {
  if (is_strict) {
    Sql *type = fresh_word(binder, "strict_type");
    type->kind = SQL_TYPE;
    drop_all(definition, SQL_TYPE);
    sql_insert(binder->arena, definition, 1, type);
  }
  drop_repeats(definition, SQL_GENERATED);
  drop_repeats(definition, SQL_PRIMARY_KEY);
  drop_repeats(definition, SQL_UNIQUE);
  if (sql_child(definition, SQL_GENERATED)) {
    drop_all(definition, SQL_DEFAULT);
    drop_all(definition, SQL_PRIMARY_KEY);
  }
  SQL_EACH(constraint, definition) {
    if (constraint->kind == SQL_CONSTRAINT_NAME)
      sql_last(constraint)->text = choose_alias(binder, "k");
  }
}

// Returns whether the table has a primary key.
static bool keep_one_primary_key(Sql *items) {
  bool has_key = false;
  SQL_EACH(item, items) {
    if (has_key && item->kind == SQL_COLUMN_DEFINITION)
      drop_all(item, SQL_PRIMARY_KEY);
    has_key |= sql_child(item, SQL_PRIMARY_KEY) != nullptr;
  }
  if (has_key)
    drop_all(items, SQL_PRIMARY_KEY);
  drop_repeats(items, SQL_PRIMARY_KEY);
  return has_key || sql_child(items, SQL_PRIMARY_KEY);
}

static void repair_autoincrement(Binder *binder, Sql *definition,
                                 bool has_rowid) {
  Sql *key = sql_child(definition, SQL_PRIMARY_KEY);
  Sql *type = sql_child(definition, SQL_TYPE);
  if (!key)
    return;
  // Few keys would be rowids by chance.
  if (type && !type->spelled && name_is(type->text, "INT") &&
      binder_one_in(binder, 2))
    type->text = text_of("INTEGER");
  if (!has_rowid || !type || !name_is(type->text, "INTEGER") ||
      sql_has_word(key, "DESC"))
    drop_all(key, SQL_AUTOINCREMENT);
}

void repair_table(Binder *binder, Sql *create) {
  Sql *items = sql_list(create), *options = sql_last(create);
  bool has_rowid = !sql_child(options, SQL_WITHOUT_ROWID);
  Table *named = table_new(binder->arena, TABLE_STORED, items->count);
  drop_all(sql_first(items), SQL_GENERATED);
  for (size_t i = 0; i < items->count; i++) {
    Sql *item = items->children[i], *name = sql_first(item);
    if (item->kind != SQL_COLUMN_DEFINITION)
      continue;
    if (!name->spelled || table_column(named, name->text))
      name->text = choose_column_name(binder, named);
    named->columns[i].name = name->text;
    repair_column(binder, item, sql_child(options, SQL_STRICT));
    repair_autoincrement(binder, item, has_rowid);
  }
  if (keep_one_primary_key(items) || has_rowid)
    return;
  Arena *arena = binder->arena;
  Sql *terms = sql_new_list(arena);
  do
    sql_append(arena, terms,
               sql_make(arena, SQL_TERM, "$", fresh_column(binder)));
  while (binder_one_in(binder, 2));
  sql_append(arena, items,
             sql_make(arena, SQL_PRIMARY_KEY, "PRIMARY KEY ($)", terms));
}

static void repair_key_terms(Binder *binder, const Table *table, Sql *terms) {
  SQL_EACH(term, terms) {
    Sql *column = sql_stripped(sql_first(term));
    if (column->kind != SQL_COLUMN || column->count > 1)
      *column = *fresh_column(binder);
    choose_writable(binder, table, sql_last(column), nullptr);
  }
}

// The name of a column that is unique by itself, or NULL.
static const Sql *single_key(const Table *table) {
  for (const Key *key = table->keys; key; key = key->next) {
    const Sql *first = sql_first(sql_first(key->terms));
    if (key->terms->count == 1 && !key->where && first->kind == SQL_COLUMN)
      return sql_last(first);
  }
  return nullptr;
}

static bool can_be_parent(const Object *object) {
  return is_stored_table(object) && single_key(object->table);
}

static bool repair_references(Binder *binder, Sql *references) {
  const Object *parent = choose_object(
      binder, nullptr, sql_child(references, SQL_NAME), can_be_parent);
  if (!parent)
    return false;
  Sql *name = sql_copy(binder->arena, single_key(parent->table));
  drop_all(references, SQL_COLUMNS);
  sql_insert(binder->arena, references, 2,
             sql_make(binder->arena, SQL_COLUMNS, "($)",
                      sql_list_of(binder->arena, name)));
  return true;
}

void repair_constraints(Binder *binder, Sql *create, Table *table) {
  Sql *items = sql_list(create);
  for (size_t i = items->count; i--;) {
    Sql *item = items->children[i];
    Sql *references = sql_child(item, SQL_REFERENCES);
    drop_repeats(item, SQL_REFERENCES);
    if (item->kind == SQL_PRIMARY_KEY || item->kind == SQL_UNIQUE)
      repair_key_terms(binder, table, sql_list(item));
    if (item->kind == SQL_FOREIGN_KEY) {
      Sql *names = sql_list(sql_child(item, SQL_COLUMNS));
      names->count = 1;
      choose_writable(binder, table, sql_first(names), nullptr);
    }
    if (!references || repair_references(binder, references))
      continue;
    if (item->kind == SQL_FOREIGN_KEY)
      sql_remove(items, item);
    else
      sql_remove(item, references);
  }
}
