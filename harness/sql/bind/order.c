// GROUP BY, ORDER BY and LIMIT, whose terms may be numbers or aliases of
// results.

#include "harness/sql/bind/binder.h"

// SQLite folds some constants, such as `1 ISNULL`, before it looks.
static bool may_be_number(const Sql *term) {
  return !sql_find(term, SQL_COLUMN) && !sql_find(term, SQL_CALL) &&
         !sql_find(term, SQL_SELECT);
}

void bind_group_by(Binder *binder, Sql *group_by) {
  if (!group_by)
    return;
  binder->place.is_local = true;
  SQL_EACH(key, sql_list(group_by)) {
    bind_expression(binder, key);
    if (!binder->repairs || !may_be_number(key))
      continue;
    bind_instead(binder, key, fresh_column(binder));
    if (may_be_number(key))
      *key = *sql_leaf(binder->arena, SQL_LITERAL, text_of("''"));
  }
}

// Keeps the term's collation, if it has one.
static void make_number(Binder *binder, Sql *key, size_t width) {
  size_t number;
  if (key->kind == SQL_COLLATE)
    key = sql_first(key);
  if (!sql_is_count(key, &number) || number < 1 || number > width)
    *key = *sql_integer(binder->arena, 1 + binder_below(binder, width));
}

static void bind_term(Binder *binder, Sql *key, const Sql *select) {
  const Scope *scope = binder->place.scope;
  size_t width = select->table->column_count;
  bool is_compound = sql_child(select, SQL_COMPOUND_OPERATOR);
  if (!binder->repairs) {
    Sql *name = key;
    while (name->kind == SQL_COLLATE)
      name = sql_first(name);
    // Here an alias wins over a column.
    if (name->kind != SQL_COLUMN || name->count > 1 ||
        !(name->referent = scope_alias(scope, sql_last(name)->text)))
      bind_expression(binder, key);
    return;
  }
  bool needs_number = is_compound || sql_child(scope->node, SQL_DISTINCT);
  if (!needs_number)
    bind_expression(binder, key);
  if (needs_number || may_be_number(key))
    make_number(binder, key, width);
}

// Most ties are then between rows that nothing tells apart.
static void order_by_everything(Binder *binder, Sql *select) {
  Arena *arena = binder->arena;
  Sql *order = sql_child(select, SQL_ORDER_BY);
  if (!order) {
    order = sql_make(arena, SQL_ORDER_BY, "ORDER BY $", sql_new_list(arena));
    sql_insert(arena, select,
               sql_position(select, sql_child(select, SQL_LIMIT)), order);
  }
  for (size_t i = 1; i <= select->table->column_count; i++)
    sql_append(arena, sql_list(order),
               sql_make(arena, SQL_TERM, "$", sql_integer(arena, i)));
}

static bool ends_in_values(const Sql *select) {
  const Sql *last = nullptr;
  SQL_EACH(child, select) { last = sql_is_arm(child) ? child : last; }
  return last->kind == SQL_VALUES;
}

static bool gives_one_row(const Sql *select) {
  const Sql *core = select_first_arm(select);
  return !sql_child(select, SQL_COMPOUND_OPERATOR) &&
         (!core->scope->first ||
          (core->scope->is_aggregate && !sql_child(core, SQL_GROUP_BY)));
}

void bind_order_and_limit(Binder *binder, Sql *select, Shape shape) {
  Sql *order = sql_child(select, SQL_ORDER_BY);
  Sql *limit = sql_child(select, SQL_LIMIT);
  if (binder->repairs && ends_in_values(select)) {
    sql_remove(select, order);
    sql_remove(select, limit);
    return;
  }
  Place outer = binder->place;
  Scope *scope = (Scope *)select_first_arm(select)->scope;
  Grouping grouping = {nullptr, scope};
  binder->place = (Place){.scope = scope,
                          .grouping = scope->is_aggregate ? &grouping : nullptr,
                          .takes_aggregates = scope->is_aggregate,
                          .is_local = true,
                          .needs_qualifiers = true};
  if (order)
    SQL_EACH(term, sql_list(order)) {
      bind_term(binder, sql_first(term), select);
    }
  binder->place = (Place){};
  bind_clause(binder, limit);
  binder->place = outer;
  if (binder->repairs && (limit || shape.gives_one_row) &&
      !gives_one_row(select) && !binder_one_in(binder, 5))
    order_by_everything(binder, select);
}
