// Calls of scalar, aggregate and window functions.

#include "harness/sql/bind/binder.h"

const Function *choose_function(Binder *binder, FunctionKind kind, Sql *name) {
  const GPtrArray *choices = binder->language->choices[kind];
  if (!choices->len)
    return nullptr;
  // There are more choices than symbols.
  Random random = {choice_of(name) * 256U + binder_below(binder, 2)};
  const Function *function =
      choices->pdata[random_below(&random, choices->len)];
  name->text = text_of(function->name);
  return function;
}

static bool may_call(const Place *place, const Function *function,
                     bool has_over) {
  if (has_over)
    return function->kind == FUNCTION_AGGREGATE ||
           function->kind == FUNCTION_WINDOW;
  return function->kind == FUNCTION_SCALAR ||
         (function->kind == FUNCTION_AGGREGATE && place->takes_aggregates);
}

static FunctionKind kind_to_call(const Place *place, const Sql *name,
                                 bool has_over) {
  if (has_over)
    return choice_of(name) % 5 < 2 ? FUNCTION_WINDOW : FUNCTION_AGGREGATE;
  return place->takes_aggregates &&
                 (name->kind != SQL_FUNCTION_NAME || choice_of(name) % 4 == 3)
             ? FUNCTION_AGGREGATE
             : FUNCTION_SCALAR;
}

static void drop(Sql *call, SqlKind kind) {
  sql_remove(call, sql_child(call, kind));
}

static void repair_call(Binder *binder, Sql *call) {
  if (!binder->place.takes_windows)
    drop(call, SQL_OVER);
  bool has_over = sql_child(call, SQL_OVER);
  Sql *name = sql_first(call);
  if (!call->function || !may_call(&binder->place, call->function, has_over))
    call->function = choose_function(
        binder, kind_to_call(&binder->place, name, has_over), name);
  const Function *function = call->function;
  if (!function) {
    binder->is_useless = true;
    return;
  }
  Sql *list = sql_list(call);
  if (!list) { // it has a star
    list = call->children[sql_child(call, SQL_DISTINCT) ? 3 : 2];
    *list = *sql_new_list(binder->arena);
  }
  size_t least = function_least_arguments(function);
  size_t most = function_most_arguments(function);
  size_t count = name->spelled || function->kind == FUNCTION_SCALAR
                     ? CLAMP(list->count, least, most)
                     : least + binder_below(binder, most - least + 1);
  resize_list(binder, list, count, fresh_value);

  bool aggregates = function->kind == FUNCTION_AGGREGATE;
  if (!aggregates)
    drop(call, SQL_FILTER);
  if (!aggregates || has_over || count != 1)
    drop(call, SQL_DISTINCT);
  if (!aggregates || has_over || !count)
    drop(call, SQL_ORDER_BY);
  if (aggregates && !count)
    *list = *sql_word(binder->arena, "*");
}

static void repair_argument(Binder *binder, char parameter, Sql *argument) {
  const char *class = function_class(parameter);
  bool takes_any = parameter == 'd' && binder_one_in(binder, 2);
  if (class && !takes_any && !argument->spelled)
    *argument = *fresh_word(binder, class);
  bind_expression(binder, argument);
  // JSON cannot hold a blob.
  if (parameter == 'v' && binder_one_in(binder, 2))
    sql_wrap(binder->arena, argument, SQL_CAST, "CAST($ AS $)",
             sql_leaf(binder->arena, SQL_TYPE, text_of("TEXT")));
}

void bind_arguments(Binder *binder, const Function *function, Sql *list) {
  if (!binder->repairs || !function || !list) {
    bind_clause(binder, list);
    return;
  }
  for (size_t i = 0; i < list->count; i++)
    repair_argument(binder, function_parameter(function, i), list->children[i]);
}

void bind_call(Binder *binder, Sql *call) {
  const Sql *name = sql_first(call), *list = sql_list(call);
  if (name->text.data)
    call->function =
        language_function(binder->language, name->text, list ? list->count : 0);
  if (binder->repairs)
    repair_call(binder, call);

  Place place = binder->place;
  Sql *over = sql_child(call, SQL_OVER);
  if (over) {
    if (place.scope)
      place.scope->has_windows = true;
    binder->place.takes_windows = false;
    bind_over(binder, over);
  } else if (call->function && call->function->kind == FUNCTION_AGGREGATE) {
    if (place.scope)
      place.scope->is_aggregate = true;
    // With only an outer query's columns, it would make that query aggregate.
    binder->place = (Place){.scope = place.scope, .is_local = true};
  }
  bind_arguments(binder, call->function, sql_list(call));
  bind_clause(binder, sql_child(call, SQL_ORDER_BY));
  bind_clause(binder, sql_child(call, SQL_FILTER));
  binder->place = place;
}
