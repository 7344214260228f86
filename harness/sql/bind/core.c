// One SELECT … FROM …, without what a compound or ORDER BY adds.

#include "harness/sql/bind/binder.h"

static bool calls_aggregate(Binder *binder, const Sql *node) {
  if (node->kind == SQL_SUBQUERY)
    return false;
  if (node->kind == SQL_CALL && !sql_child(node, SQL_OVER)) {
    const Sql *name = sql_first(node), *list = sql_list(node);
    const Function *function =
        name->spelled ? language_function(binder->language, name->text,
                                          list ? list->count : 0)
                      : nullptr;
    if (function ? function->kind == FUNCTION_AGGREGATE
                 : name->kind == SQL_AGGREGATE_NAME)
      return true;
  }
  SQL_EACH(child, node) {
    if (calls_aggregate(binder, child))
      return true;
  }
  return false;
}

static void repair_width(Binder *binder, Sql *results, size_t width) {
  // The last results are the aggregates and window calls.
  while (results->count > width)
    sql_remove(results, sql_first(results));
  resize_list(binder, results, width, fresh_result);
}

// A repaired GROUP BY comes before the results, which draw on its keys. A
// user's may name the results.
static void bind_filters(Binder *binder, Sql *core) {
  Place place = binder->place;
  binder->place = (Place){.scope = place.scope, .grouping = place.grouping};
  bind_clause(binder, sql_child(core, SQL_WHERE));
  bind_group_by(binder, sql_child(core, SQL_GROUP_BY));
  binder->place = place;
}

void bind_core(Binder *binder, Sql *core, Shape shape) {
  Place outer = binder->place;
  Scope *scope = scope_new(binder->arena, core, outer.scope);
  core->scope = scope;
  binder->place = (Place){.scope = scope, .grouping = outer.grouping};
  bind_from(binder, sql_child(core, SQL_FROM));

  Sql *results = sql_list(core);
  scope->is_aggregate = sql_child(core, SQL_GROUP_BY);
  if (binder->repairs) {
    if (shape.width &&
        (results->count > 1 || sql_first(results)->kind != SQL_STAR))
      repair_width(binder, results, shape.width);
    if (!scope->is_aggregate)
      sql_remove(core, sql_child(core, SQL_HAVING));
    scope->is_aggregate |= calls_aggregate(binder, results);
    bind_filters(binder, core);
  }

  Grouping grouping = {outer.grouping, scope};
  if (scope->is_aggregate) {
    binder->place.grouping = &grouping;
    binder->place.takes_aggregates = true;
  }
  bind_window_clause(binder, sql_child(core, SQL_WINDOW_CLAUSE));
  binder->place.takes_windows = true;
  bind_results(binder, results, shape);
  binder->place.takes_windows = false;
  bind_clause(binder, sql_child(core, SQL_HAVING));
  if (!binder->repairs)
    bind_filters(binder, core);
  binder->place = outer;
}
