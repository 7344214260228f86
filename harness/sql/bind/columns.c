// References to columns.

#include "harness/sql/bind/binder.h"

static const Source *first_visible(const Binder *binder, const Scope *scope) {
  return scope == binder->place.scope && binder->place.first_visible
             ? binder->place.first_visible
             : scope->first;
}

const Source *choose_source(Binder *binder, Random *random) {
  const Source *first = nullptr;
  for (const Scope *scope = binder->place.scope; scope; scope = scope->outer) {
    if (scope->first)
      first = first_visible(binder, scope);
    if (binder->place.is_local || (first && random_below(random, 10) < 7))
      break;
  }
  uint32_t count = 0;
  for (const Source *source = first; source; source = source->next)
    count++;
  for (uint32_t skipped = random_below(random, count); skipped; skipped--)
    first = first->next;
  return first;
}

static const Column *choose_column(Binder *binder, const Source *source,
                                   Random *random) {
  const Table *table = source->table;
  if (table->has_rowid && !binder->place.in_schema && !source->is_nested &&
      random_one_in(random, 24))
    return &rowid_column;
  if (!table->column_count)
    return nullptr;
  const Column *column =
      &table->columns[random_below(random, (uint32_t)table->column_count)];
  return column->name.data ? column : nullptr;
}

// Only its bare name reaches what USING has made of two columns.
static void drop_qualifier_if_shared(Binder *binder, Sql *node) {
  if (!node->source->sharing || binder->place.needs_qualifiers ||
      node->source->scope != binder->place.scope ||
      node->column == &rowid_column || binder_one_in(binder, 3))
    return;
  Sql *bare = scope_reference(binder->arena, node->source, node->column, false);
  if (scope_resolve(binder->place.scope, bare) == 1)
    *node = *bare;
}

static bool is_grouped(const Binder *binder, const Scope *scope) {
  const Grouping *grouping = binder->place.grouping;
  while (grouping && grouping->scope != scope)
    grouping = grouping->outer;
  return grouping != nullptr;
}

// A bare column comes from any row of its group. A few stay, since the data
// often leaves no choice.
static void replace_bare_column(Binder *binder, Sql *node, Random *random) {
  const Scope *scope = node->source->scope;
  const Sql *keys = sql_list(sql_child(scope->node, SQL_GROUP_BY));
  bool can_aggregate =
      scope == binder->place.scope && binder->place.takes_aggregates;
  if (random_one_in(random, 12))
    return;
  const Sql *key =
      keys ? keys->children[random_below(random, keys->count)] : nullptr;
  if (key && sql_is_within(key, MOST_NODES_COPIED) &&
      (!can_aggregate || !random_one_in(random, 3))) {
    bind_copy(binder, node, sql_copy(binder->arena, key));
  } else if (can_aggregate) {
    Sql *name = sql_leaf(binder->arena, SQL_AGGREGATE_NAME, (Text){});
    name->symbol = (uint8_t)random_next(random);
    Sql *arguments = sql_list_of(binder->arena, sql_copy(binder->arena, node));
    bind_instead(binder, node,
                 sql_make(binder->arena, SQL_CALL, "$($)", name, arguments));
  } else {
    bind_instead(binder, node, fresh_value(binder));
  }
}

static bool keeps_its_spelling(Binder *binder, Sql *node) {
  const Place *place = &binder->place;
  if (!sql_last(node)->spelled || scope_resolve(place->scope, node) != 1 ||
      !node->source || (place->is_local && node->source->scope != place->scope))
    return false;
  if (!node->merged)
    *node = *scope_reference(binder->arena, node->source, node->column,
                             !place->in_schema);
  return true;
}

// Two tests of one column are what ranges, constants and merged ORs come from.
static const Sql *just_tested(Binder *binder, Random *random) {
  bool repeats = random_one_in(random, 5) || binder->repeats_column;
  binder->repeats_column = false;
  const Sql *test = repeats ? recent_test(binder, random) : nullptr;
  if (!test)
    return nullptr;
  const Sql *right = sql_find(sql_last(test), SQL_COLUMN);
  return right && random_one_in(random, 2) ? right : sql_find(test, SQL_COLUMN);
}

static void repair_reference(Binder *binder, Sql *node) {
  Random random = {choice_of(sql_last(node))};
  if (!keeps_its_spelling(binder, node)) {
    const Sql *again = just_tested(binder, &random);
    const Source *source =
        again ? again->source : choose_source(binder, &random);
    const Column *column = again    ? again->column
                           : source ? choose_column(binder, source, &random)
                                    : nullptr;
    if (!column) {
      bind_instead(binder, node, fresh_value(binder));
      return;
    }
    *node = *scope_reference(binder->arena, source, column,
                             !binder->place.in_schema);
    drop_qualifier_if_shared(binder, node);
  }
  binder->last_column = node->column;
  if (is_grouped(binder, node->source->scope))
    replace_bare_column(binder, node, &random);
}

void bind_column(Binder *binder, Sql *node) {
  if (binder->repairs) {
    repair_reference(binder, node);
    return;
  }
  Text name = sql_last(node)->text;
  // SQLite takes a name in double quotes that names nothing for a string.
  if (!scope_resolve(binder->place.scope, node) && node->count == 1 &&
      name.data[0] == '"' && !binder->met_unknown_table)
    *node = *sql_leaf(binder->arena, SQL_LITERAL, name);
}
