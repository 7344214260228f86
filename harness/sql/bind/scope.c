#include "harness/sql/bind/scope.h"
#include "harness/sql/tree/tokens.h"

Scope *scope_new(Arena *arena, Sql *node, Scope *outer) {
  Scope *scope = ARENA_NEW(arena, Scope, 1);
  scope->node = node;
  scope->outer = outer;
  return scope;
}

Source *scope_add(Arena *arena, Scope *scope, Text name, const Table *table) {
  Source *source = arena_take(arena, sizeof(Source));
  *source = (Source){.scope = scope, .name = name, .table = table};
  *(scope->last ? &scope->last->next : &scope->first) = source;
  return scope->last = source;
}

Source *scope_source(const Scope *scope, Text name) {
  SCOPE_EACH(source, scope) {
    if (name_equal(source->name, name))
      return source;
  }
  return nullptr;
}

static Sharing sharing_of(const Source *source, const Column *column) {
  return source->sharing ? source->sharing[column - source->table->columns]
                         : (Sharing){};
}

static void attach(Sql *node, const Source *source, const Column *column,
                   Sharing sharing) {
  node->source = source;
  node->column = sharing.merged ? sharing.merged : column;
  node->merged = sharing.merged != nullptr;
}

static bool names_rowid(Text name) {
  return name_is(name, "rowid") || name_is(name, "oid") ||
         name_is(name, "_rowid_");
}

static bool can_name(const Source *source, const Sql *qualifier) {
  return qualifier ? name_equal(source->name, qualifier->text)
                   : !source->needs_qualifier;
}

static size_t resolve_here(const Scope *scope, Sql *node) {
  const Sql *qualifier = sql_child(node, SQL_QUALIFIER);
  Text name = sql_last(node)->text;
  size_t matches = 0;
  SCOPE_EACH(source, scope) {
    const Column *column = can_name(source, qualifier)
                               ? table_column(source->table, name)
                               : nullptr;
    Sharing sharing =
        column && !qualifier ? sharing_of(source, column) : (Sharing){};
    if (column && !sharing.is_hidden && !matches++)
      attach(node, source, column, sharing);
  }
  if (matches || !names_rowid(name))
    return matches;
  SCOPE_EACH(source, scope) {
    if (can_name(source, qualifier) && source->table->has_rowid && !matches++)
      attach(node, source, &rowid_column, (Sharing){});
  }
  return matches;
}

Sql *scope_alias(const Scope *scope, Text name) {
  if (scope->node->kind == SQL_CORE)
    SQL_EACH(result, sql_list(scope->node)) {
      const Sql *alias = sql_child(result, SQL_ALIAS);
      if (alias && name_equal(sql_last(alias)->text, name))
        return result;
    }
  return nullptr;
}

size_t scope_resolve(const Scope *scope, Sql *column) {
  size_t matches = 0;
  for (; scope && !matches; scope = scope->outer) {
    matches = resolve_here(scope, column);
    // A result cannot use an alias, so `outputs` comes first.
    if (!matches && column->count == 1 && scope->outputs &&
        (column->referent = scope_alias(scope, sql_last(column)->text)))
      return 1;
  }
  return matches;
}

Sql *scope_reference(Arena *arena, const Source *source, const Column *column,
                     bool qualified) {
  qualified = qualified && source->name.data;
  Sql *parts[] = {qualified ? sql_leaf(arena, SQL_QUALIFIER, source->name)
                            : nullptr,
                  qualified ? sql_word(arena, ".") : nullptr,
                  sql_name(arena, column->name)};
  Sql *node = sql_node(arena, SQL_COLUMN, parts + (qualified ? 0 : 2),
                       qualified ? 3 : 1);
  attach(node, source, column,
         qualified || column == &rowid_column ? (Sharing){}
                                              : sharing_of(source, column));
  return node;
}

void scope_expand(Arena *arena, Scope *scope, const Sql *star, Sql *list) {
  const Sql *qualifier = sql_child(star, SQL_QUALIFIER);
  scope->is_vague |= qualifier && !scope_source(scope, qualifier->text);
  SCOPE_EACH(source, scope) {
    if (!can_name(source, qualifier))
      continue;
    const Table *table = source->table;
    scope->is_vague |= table->kind == TABLE_UNKNOWN ||
                       (source->sharing && (source->is_nested || qualifier));
    for (size_t i = 0; i < table->column_count; i++) {
      const Column *column = &table->columns[i];
      Sharing sharing = qualifier ? (Sharing){} : sharing_of(source, column);
      scope->is_vague |= !column->name.data;
      if (!sharing.is_hidden)
        sql_append(arena, list,
                   scope_reference(arena, source, column, !sharing.merged));
    }
  }
}

size_t scope_output_named(const Scope *scope, const Sql *key) {
  const Sql *inner = sql_stripped(key);
  size_t position = SIZE_MAX;
  if (sql_is_count(inner, &position))
    position--;
  else if (inner->kind == SQL_COLUMN && !inner->source && inner->referent &&
           key->kind != SQL_UNARY)
    position = sql_position(scope->outputs, sql_first(inner->referent));
  return position < scope->outputs->count ? position : SIZE_MAX;
}

Sql *scope_term(Arena *arena, const Scope *scope, Sql *key) {
  size_t position = scope_output_named(scope, key);
  if (position == SIZE_MAX)
    return key;
  Sql *output = scope->outputs->children[position];
  key = sql_unwrapped(key);
  return key->kind == SQL_COLLATE ? sql_make(arena, SQL_COLLATE, "# COLLATE $",
                                             output, sql_last(key))
                                  : output;
}

Sql *scope_from(Arena *arena, const Scope *scope) {
  Sql *from = sql_child(scope->node, SQL_FROM);
  Sql *target = sql_child(scope->node, SQL_TARGET);
  if (!target)
    return from;
  if (!from)
    return sql_make(arena, SQL_FROM, "FROM $", target);
  return sql_make(arena, SQL_FROM,
                  sql_last(from)->count > 1 ? "FROM $, ($)" : "FROM $, $",
                  target, sql_last(from));
}

bool scope_is_read(const Scope *scope, const Sql *node) {
  if (node->kind == SQL_COLUMN)
    return node->source ? node->source->scope == scope
                        : node->referent && scope->node->kind == SQL_CORE &&
                              sql_contains(scope->node, node->referent);
  SQL_EACH(child, node) {
    if (scope_is_read(scope, child))
      return true;
  }
  return false;
}

size_t arm_row_count(const Sql *arm) {
  return arm->kind == SQL_VALUES ? sql_list(arm)->count : 1;
}

Sql *arm_row(const Sql *arm, size_t index) {
  return arm->kind == SQL_VALUES ? sql_list(sql_list(arm)->children[index])
                                 : arm->scope->outputs;
}

Sql *select_first_arm(const Sql *select) {
  return select->children[sql_first(select)->kind == SQL_WITH];
}
