// Whole queries: their arms, and the table that these give together.

#include "harness/sql/bind/binder.h"

static void bind_values(Binder *binder, Sql *values, Shape shape) {
  Place place = binder->place;
  Scope *scope = scope_new(binder->arena, values, place.scope);
  binder->place = (Place){.scope = scope, .grouping = place.grouping};
  values->scope = scope;
  scope->outputs = arm_row(values, 0);
  size_t width = shape.width ? shape.width : scope->outputs->count;
  SQL_EACH(row, sql_list(values)) {
    if (binder->repairs)
      resize_list(binder, sql_list(row), width, fresh_value);
    bind_clause(binder, sql_list(row));
  }
  binder->place = place;
}

static void make_collations_agree(Binder *binder, const Table *table,
                                  Sql *row) {
  for (size_t i = 0; i < row->count && i < table->column_count; i++) {
    Text wanted = typing_collation(table->columns[i].typing);
    if (!name_equal(typing_collation(typing_of(row->children[i])), wanted))
      sql_wrap(binder->arena, row->children[i], SQL_COLLATE, "# COLLATE $",
               sql_leaf(binder->arena, SQL_COLLATION, wanted));
  }
}

static void add_row_typings(Table *table, const Sql *row) {
  for (size_t i = 0; i < row->count && i < table->column_count; i++)
    table->columns[i].typing =
        typing_union(table->columns[i].typing, typing_of(row->children[i]));
}

static void add_arm(Binder *binder, Table *table, const Sql *arm, size_t from) {
  for (size_t i = from; i < arm_row_count(arm); i++) {
    if (binder->repairs)
      make_collations_agree(binder, table, arm_row(arm, i));
    add_row_typings(table, arm_row(arm, i));
  }
  if (arm->scope->is_vague && !binder->repairs)
    table->kind = TABLE_UNKNOWN;
}

static void bind_arm(Binder *binder, Sql *arm, Shape shape) {
  if (arm->kind == SQL_VALUES)
    bind_values(binder, arm, shape);
  else
    bind_core(binder, arm, shape);
}

Table *bind_select(Binder *binder, Sql *select, Shape shape) {
  Cte *ctes = binder->ctes;
  bind_with(binder, sql_child(select, SQL_WITH));
  Sql *first = select_first_arm(select);
  bind_arm(binder, first, shape);
  Table *table = table_of_results(binder, first, shape);
  if (shape.recursive) {
    shape.recursive->kind = TABLE_QUERY;
    shape.recursive->columns = table->columns;
    shape.recursive->column_count = table->column_count;
  }
  add_arm(binder, table, first, 1);
  SQL_EACH(arm, select) {
    if (!sql_is_arm(arm) || arm == first)
      continue;
    bind_arm(binder, arm, (Shape){.width = table->column_count});
    add_arm(binder, table, arm, 0);
  }
  select->table = table;
  bind_order_and_limit(binder, select, shape);
  binder->ctes = ctes;
  return table;
}
