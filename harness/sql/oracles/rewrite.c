#include "harness/sql/oracles/rewrite.h"

bool is_outer_core(const Sql *node) {
  return node->kind == SQL_CORE && !node->parent->parent &&
         sql_child(node, SQL_FROM) && !node->scope->is_vague;
}

Sql *with_ctes(const Check *check, Sql *query) {
  Sql *with = sql_child(check->specimen->tree, SQL_WITH);
  return with ? sql_text(check->arena, "$$", with, query) : query;
}

void check_queries(Check *check, Sql *left, Sql *right) {
  check_pair(check, (Pair){.left = with_ctes(check, left),
                           .right = with_ctes(check, right)});
}

Sql *spelled_results(Arena *arena, const Sql *core) {
  Sql *results = sql_new_list(arena);
  SQL_EACH(result, sql_list(core)) {
    if (result->kind == SQL_STAR)
      scope_expand(arena, (Scope *)core->scope, result, results);
    else
      sql_append(arena, results, result);
  }
  return results;
}

bool can_spell_results(const Sql *core) {
  return core->kind == SQL_CORE && !core->scope->is_vague;
}

static bool is_truth_word(const Sql *node) {
  node = sql_stripped(node);
  return sql_is_word(node, "TRUE") || sql_is_word(node, "FALSE");
}

static bool is_scalar(const Sql *node) {
  const Sql *inner = sql_unwrapped(node), *user = node->parent;
  if (inner->kind != SQL_SUBQUERY)
    return inner->kind != SQL_ROW && inner->kind != SQL_RAISE;
  const Table *table = sql_child(inner, SQL_SELECT)->table;
  return table && table->column_count == 1 && user->kind != SQL_EXISTS &&
         user->kind != SQL_SUBQUERY_SOURCE && user->kind != SQL_CTE &&
         (user->kind != SQL_IN || sql_last(user) != node);
}

bool is_replaceable(const Sql *node) {
  if (!sql_is_expression(node) || !is_scalar(node) || is_truth_word(node))
    return false;
  // `x IN ((SELECT …))` reads all of the subquery's rows in newer releases.
  const Sql *user = sql_context(node);
  if (user->kind == SQL_LIST && user->parent->kind == SQL_IN_LIST &&
      user->count == 1)
    return false;
  // A number in a key names a result, and a copy of JSON is only text.
  for (const Sql *outer = node->parent; outer; outer = outer->parent)
    if (outer->kind == SQL_TERM || outer->kind == SQL_GROUP_BY ||
        outer->kind == SQL_CONFLICT_TARGET || outer->kind == SQL_FRAME ||
        (outer->kind == SQL_CALL &&
         (!outer->function || (outer->function->traits & TRAIT_READS_JSON))))
      return false;
  return true;
}

bool is_condition(const Sql *node) {
  const Sql *user = sql_context(node);
  if (user->kind == SQL_AND || user->kind == SQL_OR)
    return is_condition(user);
  return user->kind == SQL_WHERE || user->kind == SQL_ON ||
         user->kind == SQL_HAVING;
}

static bool can_read(const Sql *root, const Sql *node, const Table *table) {
  const Sql *cte =
      table && table->kind == TABLE_QUERY ? table->definition : nullptr;
  if (!cte || sql_contains(root, cte))
    return table != nullptr;
  const Sql *owner = cte->parent->parent->parent;
  return !owner->parent && !sql_contains(cte, node);
}

static bool stays_within(const Sql *root, const Sql *node) {
  if (node->kind == SQL_COLUMN)
    return node->source && sql_contains(root, node->source->scope->node);
  if (node->kind == SQL_TABLE_SOURCE &&
      !can_read(root, node, node->source->table))
    return false;
  if (node->kind == SQL_IN_TABLE && !can_read(root, node, node->table))
    return false;
  if (node->kind == SQL_CALL &&
      (!node->function ||
       (node->function->kind != FUNCTION_SCALAR &&
        !sql_contains(root, sql_ancestor(node, SQL_SELECT)))))
    return false;
  SQL_EACH(child, node) {
    if (!stays_within(root, child))
      return false;
  }
  return true;
}

bool is_closed(const Sql *node) { return stays_within(node, node); }

bool reads_rowid(const Sql *node) {
  if (node->kind == SQL_COLUMN)
    return node->source && node->column == &rowid_column;
  SQL_EACH(child, node) {
    if (reads_rowid(child))
      return true;
  }
  return false;
}

bool reads_merged(const Sql *node) {
  SQL_EACH(child, node) {
    if (reads_merged(child))
      return true;
  }
  return node->merged;
}

bool is_join_of(const Sql *join, const char *type) {
  return sql_has_word(sql_first(join), type);
}

static bool same_value(const Value *a, const Value *b) {
  return a->type == b->type && a->integer == b->integer && a->real == b->real &&
         text_equal(a->bytes, b->bytes);
}

Sql *literal_of(Check *check, const Value *value) {
  g_autoptr(GString) text = g_string_new(nullptr);
  value_spell(text, value);
  bool is_simple = text->str[0] != '-' && !strstr(text->str, "||");
  Sql *literal = sql_leaf(
      check->arena, SQL_LITERAL,
      arena_printf(check->arena, is_simple ? "%s" : "(%s)", text->str));
  if (value->type == SQLITE_NULL || value->type == SQLITE_INTEGER)
    return literal;
  // Neither SQLite's reading of digits nor its change of encoding is exact, and
  // a zero may lose its sign.
  const Rows *rows =
      check_rows(check, sql_text(check->arena, "SELECT $", literal));
  return rows && same_value(rows->first->values, value) &&
                 (value->type != SQLITE_FLOAT || value->real != 0) &&
                 (value->type != SQLITE_TEXT || g_str_is_ascii(text->str))
             ? literal
             : nullptr;
}

Sql *plain_definition(Arena *arena, Text name, Typing typing) {
  Sql *type = sql_word(arena, typing.affinities == AFFINITY_BLOB
                                  ? ""
                                  : affinity_type(typing.affinities));
  return typing_is_binary(typing)
             ? sql_text(arena, "$$", sql_name(arena, name), type)
             : sql_text(arena, "$$ COLLATE $", sql_name(arena, name), type,
                        sql_name(arena, typing.collation));
}

const Table *isolated_target(Check *check) {
  const Table *table =
      sql_child(check->specimen->tree, SQL_TARGET)->source->table;
  return table->trigger_count ||
                 database_has_setting(&check->workspace.database, check->arena,
                                      "foreign_keys")
             ? nullptr
             : table;
}
