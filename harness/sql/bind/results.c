// Result columns: stars, aliases, and the table that they make.

#include "harness/sql/bind/binder.h"

static bool has_repeated_names(const Sql *columns) {
  for (size_t i = 0; i < columns->count; i++)
    for (size_t j = 0; j < i; j++)
      if (name_equal(sql_last(columns->children[i])->text,
                     sql_last(columns->children[j])->text))
        return true;
  return false;
}

static void repair_qualifier(Binder *binder, Sql *star) {
  Sql *qualifier = sql_child(star, SQL_QUALIFIER);
  if (!qualifier)
    return;
  Place place = binder->place;
  binder->place.is_local = true;
  Random random = {choice_of(qualifier)};
  const Source *source = scope_source(place.scope, qualifier->text);
  if (!source)
    source = choose_source(binder, &random);
  binder->place = place;
  if (source && source->name.data && !source->sharing &&
      place.scope->node->kind == SQL_CORE)
    qualifier->text = source->name;
  else
    *star = *sql_make(binder->arena, SQL_STAR, "*");
}

// Whether the star can stay one: else its columns must be open to repair.
static bool keeps_star(Binder *binder, const Sql *list, Sql *star,
                       Shape shape) {
  Scope *scope = binder->place.scope;
  repair_qualifier(binder, star);
  Sql *columns = sql_new_list(binder->arena);
  scope_expand(binder->arena, scope, star, columns);
  bool is_vague = scope->is_vague;
  scope->is_vague = false;
  if (!columns->count || is_vague || scope->is_aggregate)
    return false;
  SQL_EACH(column, columns) {
    if (column->merged && scope_resolve(scope, column) > 1)
      return false;
  }
  if (shape.width)
    return list->count == 1 && columns->count == shape.width;
  return !shape.needs_names ||
         (list->count == 1 && !has_repeated_names(columns));
}

static void repair_stars(Binder *binder, Sql *list, Shape shape) {
  for (size_t i = 0; i < list->count; i++) {
    Sql *star = list->children[i];
    if (star->kind != SQL_STAR || keeps_star(binder, list, star, shape))
      continue;
    *star = *fresh_result(binder);
    while (list->count < shape.width)
      sql_append(binder->arena, list, fresh_result(binder));
  }
}

void bind_results(Binder *binder, Sql *list, Shape shape) {
  Scope *scope = binder->place.scope;
  if (binder->repairs)
    repair_stars(binder, list, shape);
  Sql *outputs = sql_new_list(binder->arena);
  SQL_EACH(result, list) {
    if (result->kind == SQL_STAR) {
      scope_expand(binder->arena, scope, result, outputs);
      continue;
    }
    if (result->count > 1 && !sql_last(sql_last(result))->spelled)
      result->count = 1;
    bind_expression(binder, sql_first(result));
    sql_append(binder->arena, outputs, sql_first(result));
  }
  scope->outputs = outputs;
}

static Sql *result_of(const Sql *arm, const Sql *output) {
  if (arm->kind == SQL_CORE)
    SQL_EACH(result, sql_list(arm)) {
      if (sql_first(result) == output)
        return result;
    }
  return nullptr;
}

static Text natural_name(const Sql *result, const Sql *output) {
  const Sql *alias = sql_child(result, SQL_ALIAS);
  if (alias)
    return sql_last(alias)->text;
  const Sql *column = sql_naming_column(output);
  return column && column->column != &rowid_column ? sql_last(column)->text
                                                   : (Text){};
}

static Text name_output(Binder *binder, const Table *table, const Sql *arm,
                        size_t position, Shape shape) {
  if (shape.names) {
    const Sql *names = sql_list(shape.names);
    Text given =
        position < names->count ? names->children[position]->text : (Text){};
    // SQLite renames the second column of a name.
    return given.data && !table_column(table, given) ? given : (Text){};
  }
  const Sql *output = arm->scope->outputs->children[position];
  // Releases differ in what they call a column that VALUES passes on.
  if (arm->kind == SQL_VALUES)
    return sql_stripped(output)->kind == SQL_COLUMN
               ? (Text){}
               : sql_numbered(binder->arena, "column", position + 1)->text;
  Sql *result = result_of(arm, output);
  Text name = natural_name(result, output);
  if (name.data && !table_column(table, name))
    return name;
  if (!binder->repairs || !shape.needs_names || !result)
    return (Text){};
  name = choose_column_name(binder, table);
  result->count = 1;
  sql_append(binder->arena, result,
             sql_make(binder->arena, SQL_ALIAS, "AS $",
                      sql_name(binder->arena, name)));
  return name;
}

Table *table_of_results(Binder *binder, const Sql *arm, Shape shape) {
  const Sql *outputs = arm->scope->outputs;
  Table *table = table_new(binder->arena, TABLE_QUERY, outputs->count);
  for (size_t i = 0; i < outputs->count; i++) {
    const Sql *output = outputs->children[i], *inner = sql_stripped(output);
    Column *column = &table->columns[i];
    column->name = name_as_identifier(
        binder->arena, name_output(binder, table, arm, i, shape));
    column->typing = typing_of(output);
    column->typing.is_explicit = false;
    column->typing.collation = typing_collation(column->typing);
    if (inner->kind == SQL_COLUMN && inner->source)
      column->pool = inner->column->pool;
    if (output->kind == SQL_LITERAL && binder->repairs) {
      column->pool = ARENA_NEW(binder->arena, Pool, 1);
      pool_add(column->pool, output->text);
    }
  }
  return table;
}
