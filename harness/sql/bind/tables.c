// CREATE TABLE: from its definition to the catalog's Table.

#include "harness/sql/bind/binder.h"

void enter_table(Binder *binder, Sql *node, const Table *table) {
  Scope *scope = scope_new(binder->arena, node, nullptr);
  scope_add(binder->arena, scope, table->name, table);
  binder->place = (Place){.scope = scope, .in_schema = true};
}

static Column describe_column(Binder *binder, Sql *definition, bool is_strict) {
  const Sql *type = sql_child(definition, SQL_TYPE);
  bool takes_any = is_strict && type && name_is(type->text, "ANY");
  Column column = {
      .name = name_as_identifier(binder->arena, sql_first(definition)->text),
      .typing = {.affinities = affinity_of_type(takes_any ? nullptr : type),
                 .collation = text_of("BINARY")},
      .definition = definition,
      .pool = ARENA_NEW(binder->arena, Pool, 1),
      .is_generated = sql_child(definition, SQL_GENERATED)};
  SQL_EACH(constraint, definition) {
    if (constraint->kind == SQL_COLUMN_COLLATION)
      column.typing.collation = sql_last(constraint)->text;
  }
  return column;
}

// A generated column may read only the columns that are not, lest it loop.
static const Table *ordinary_columns(Binder *binder, const Table *table) {
  Table *part = table_new(binder->arena, TABLE_STORED, table->column_count);
  part->name = table->name;
  part->column_count = 0;
  for (size_t i = 0; i < table->column_count; i++)
    if (!table->columns[i].is_generated)
      part->columns[part->column_count++] = table->columns[i];
  return part;
}

static void bind_constraint(Binder *binder, Sql *constraint, Table *table) {
  Sql *expression = sql_operand(constraint);
  if (constraint->kind == SQL_DEFAULT) {
    binder->place = (Place){.in_schema = true};
    bind_clause(binder, constraint);
    // Only a plain literal may go without parentheses.
    if (binder->repairs && expression && !sql_has_word(constraint, "("))
      sql_wrap(binder->arena, expression, SQL_PARENTHESES, "($)", nullptr);
  } else if (expression) {
    enter_table(binder, constraint,
                binder->repairs && constraint->kind == SQL_GENERATED
                    ? ordinary_columns(binder, table)
                    : table);
    bind_expression(binder, expression);
    table_add_echo(table, binder->arena, expression);
  }
  table->has_checks |=
      constraint->kind == SQL_CHECK || constraint->kind == SQL_NOT_NULL;
}

void bind_column_expressions(Binder *binder, Sql *definition, Table *table) {
  SQL_EACH(constraint, definition) {
    bind_constraint(binder, constraint, table);
  }
}

static void add_key(Binder *binder, Table *table, const Sql *key, Sql *terms) {
  table_add_key(table, binder->arena, terms, nullptr);
  const Sql *first = sql_stripped(sql_operand(sql_first(terms)));
  Column *column = table_column(
      table, first->kind == SQL_COLUMN ? sql_last(first)->text : first->text);
  const Sql *type = column ? sql_child(column->definition, SQL_TYPE) : nullptr;
  if (key->kind == SQL_PRIMARY_KEY && table->has_rowid && terms->count == 1 &&
      type && name_is(type->text, "INTEGER") && !sql_has_word(key, "DESC")) {
    column->is_rowid = true;
    column->typing.collation = (Text){};
  }
}

static bool is_key(const Sql *node) {
  return node->kind == SQL_PRIMARY_KEY || node->kind == SQL_UNIQUE;
}

static void add_keys(Binder *binder, Table *table, const Sql *item) {
  Arena *arena = binder->arena;
  if (is_key(item))
    add_key(binder, table, item, sql_list(item));
  if (item->kind == SQL_COLUMN_DEFINITION)
    SQL_EACH(constraint, item) {
      if (!is_key(constraint))
        continue;
      Sql *column =
          sql_make(arena, SQL_COLUMN, "$", sql_copy(arena, sql_first(item)));
      add_key(binder, table, constraint,
              sql_list_of(arena, sql_make(arena, SQL_TERM, "$", column)));
    }
}

static Table *new_table(Binder *binder, Sql *create, TableKind kind,
                        size_t column_count) {
  choose_new_name(binder, sql_child(create, SQL_DECLARED), "t");
  Table *table = table_new(binder->arena, kind, column_count);
  table->name = sql_last(sql_child(create, SQL_DECLARED))->text;
  table->definition = create;
  create->table = table;
  return table;
}

void bind_create_table(Binder *binder, Sql *create) {
  if (binder->repairs)
    repair_table(binder, create);
  const Sql *items = sql_list(create), *options = sql_last(create);
  Table *table = new_table(binder, create, TABLE_STORED, items->count);
  table->has_rowid = !sql_child(options, SQL_WITHOUT_ROWID);
  table->is_strict = sql_child(options, SQL_STRICT);
  table->column_count = 0;
  SQL_EACH(item, items) {
    if (item->kind == SQL_COLUMN_DEFINITION)
      table->columns[table->column_count++] =
          describe_column(binder, item, table->is_strict);
  }
  if (binder->repairs)
    repair_constraints(binder, create, table);
  SQL_EACH(item, items) {
    add_keys(binder, table, item);
    if (item->kind == SQL_COLUMN_DEFINITION)
      bind_column_expressions(binder, item, table);
    else
      bind_constraint(binder, item, table);
  }
}

// Only the library knows its columns, so they come when the catalog is read.
void bind_virtual_table(Binder *binder, Sql *create) {
  Text module = sql_last(create)->text;
  // These show the database's pages, or an index that its user keeps up.
  bool is_unstable =
      sql_mentions(module, "dbstat") || sql_mentions(module, "sqlite_dbpage") ||
      sql_mentions(module, "sqlite_stmt") || sql_mentions(module, "content");
  Table *table =
      new_table(binder, create, is_unstable ? TABLE_UNKNOWN : TABLE_VIRTUAL, 0);
  table->has_rowid = table->has_checks = true;
  // The other modules of that family only show an index or a tokenizer.
  Text name = sql_next_token(&module).text;
  table->is_searchable =
      name_is(name, "fts3") || name_is(name, "fts4") || name_is(name, "fts5");
  table->is_read_only = !table->is_searchable && name.size > 3 &&
                        name_is((Text){name.data, 3}, "fts");
}
