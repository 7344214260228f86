// FROM: tables, subqueries, table-valued functions and the joins between them.

#include "harness/sql/bind/binder.h"

static bool is_used(const Binder *binder, Text name) {
  SQL_EACH(used, binder->source_names) {
    if (name_equal(used->text, name))
      return true;
  }
  return false;
}

Source *bind_source_name(Binder *binder, Sql *node, Text name,
                         const Table *table) {
  Arena *arena = binder->arena;
  Sql *alias = sql_child(node, SQL_ALIAS);
  if (alias)
    name = sql_last(alias)->text;
  if (binder->repairs) {
    if (!binder->source_names)
      binder->source_names = sql_new_list(arena);
    // No two sources share a name, so none can hide another.
    if (!name.data || is_used(binder, name)) {
      do
        name = choose_alias(binder, "a");
      while (is_used(binder, name));
      sql_remove(node, alias);
      sql_insert(arena, node,
                 sql_position(node, sql_child(node, SQL_INDEXED_BY)),
                 sql_make(arena, SQL_ALIAS, "AS $", sql_name(arena, name)));
    }
    sql_append(arena, binder->source_names, sql_name(arena, name));
  }
  Source *source = scope_add(arena, binder->place.scope, name, table);
  node->source = source;
  return source;
}

static void repair_indexed_by(Binder *binder, Sql *node, const Table *table) {
  Sql *clause = sql_child(node, SQL_INDEXED_BY);
  Sql *name = sql_child(clause, SQL_NAME);
  if (!name)
    return;
  CATALOG_EACH(index, binder->catalog, SQL_CREATE_INDEX) {
    if (index->table == table && !sql_child(index->definition, SQL_WHERE)) {
      name->text = index->name;
      if (binder_one_in(binder, 2))
        return;
    }
  }
  if (name->spelled || !name->text.data)
    sql_remove(node, clause);
}

static void bind_subquery_source(Binder *binder, Sql *node) {
  Place place = binder->place;
  binder->place.scope = place.scope->outer;
  const Table *table =
      bind_select(binder, sql_child(sql_first(node), SQL_SELECT),
                  (Shape){.needs_names = true});
  binder->place = place;
  bind_source_name(binder, node, (Text){}, table);
}

static void bind_one_row_instead(Binder *binder, Sql *node) {
  Arena *arena = binder->arena;
  Sql *result = sql_make(arena, SQL_RESULT, "$", fresh_value(binder));
  Sql *core = sql_make(arena, SQL_CORE, "SELECT $", sql_list_of(arena, result));
  Sql *select = sql_make(arena, SQL_SELECT, "$", core);
  *node = *sql_make(arena, SQL_SUBQUERY_SOURCE, "$",
                    sql_make(arena, SQL_SUBQUERY, "($)", select));
  bind_subquery_source(binder, node);
}

static void bind_table_source(Binder *binder, Sql *node) {
  Sql *name = sql_child(node, SQL_NAME);
  if (binder->repairs)
    sql_remove(node, sql_child(node, SQL_SCHEMA));
  const Table *table = choose_table(binder, sql_child(node, SQL_SCHEMA), name);
  if (binder->repairs && table->kind == TABLE_UNKNOWN) {
    bind_one_row_instead(binder, node);
    return;
  }
  if (binder->repairs)
    repair_indexed_by(binder, node, table);
  bind_source_name(binder, node, name->text, table);
}

static const Table *json_table(Arena *arena) {
  static const char *const names[] = {"key", "value",  "type",    "atom",
                                      "id",  "parent", "fullkey", "path"};
  Table *table = table_new(arena, TABLE_FUNCTION, G_N_ELEMENTS(names));
  for (size_t i = 0; i < table->column_count; i++)
    table->columns[i] = (Column){.name = text_of(names[i]),
                                 .typing = {.affinities = AFFINITY_BLOB,
                                            .collation = text_of("BINARY")}};
  return table;
}

static void bind_function_source(Binder *binder, Sql *node) {
  Sql *name = sql_child(node, SQL_NAME), *list = sql_list(node);
  const Function *function =
      name->spelled ? language_function(binder->language, name->text, 1)
                    : nullptr;
  if (function && function->kind != FUNCTION_TABLE)
    function = nullptr;
  if (binder->repairs) {
    if (!function)
      function = choose_function(binder, FUNCTION_TABLE, name);
    if (!function || !list) {
      bind_one_row_instead(binder, node);
      return;
    }
    list->count = MIN(list->count, (uint32_t)function_most_arguments(function));
  }
  bind_arguments(binder, function, list);
  binder->met_unknown_table |= !function;
  bind_source_name(binder, node, name->text,
                   function ? json_table(binder->arena)
                            : table_new(binder->arena, TABLE_UNKNOWN, 0));
}

static Source *bind_sources(Binder *binder, Sql *sources, bool is_nested);

// Returns the first source that it adds.
static Source *bind_source(Binder *binder, Sql *node) {
  Scope *scope = binder->place.scope;
  while (binder->repairs && node->kind == SQL_NESTED_SOURCE &&
         sql_child(node, SQL_SOURCES)->count == 1)
    *node = *sql_first(sql_child(node, SQL_SOURCES));
  if (node->kind == SQL_TABLE_SOURCE)
    bind_table_source(binder, node);
  else if (node->kind == SQL_SUBQUERY_SOURCE)
    bind_subquery_source(binder, node);
  else if (node->kind == SQL_FUNCTION_SOURCE)
    bind_function_source(binder, node);
  else if (node->kind == SQL_NESTED_SOURCE)
    return bind_sources(binder, sql_child(node, SQL_SOURCES), true);
  else
    scope_add(binder->arena, scope, (Text){},
              table_new(binder->arena, TABLE_UNKNOWN, 0));
  return scope->last;
}

static Source *bind_sources(Binder *binder, Sql *sources, bool is_nested) {
  Place place = binder->place;
  Source *first = bind_source(binder, sql_first(sources));
  first->is_nested |= is_nested;
  for (size_t i = 1; i < sources->count; i++) {
    Sql *join = sources->children[i];
    Source *right = bind_source(binder, join->children[1]);
    right->is_nested |= is_nested;
    bind_using(binder, join, first, right);
    binder->place.first_visible = is_nested ? first : nullptr;
    binder->place.needs_qualifiers = true; // later sources count too
    // A subquery there would see the sources outside the parentheses.
    binder->place.is_local = is_nested;
    bind_clause(binder, sql_child(join, SQL_ON));
    binder->place = place;
  }
  return first;
}

void bind_from(Binder *binder, Sql *from) {
  if (from)
    bind_sources(binder, sql_last(from), false);
}
