// The second step, on the bound tree: what both dialects can spell, but mean
// differently.

#include "harness/sql/equiv/mysql/mysql.h"
#include "harness/sql/equiv/mysql/translator.h"
#include "harness/sql/language/convert.h"
#include "harness/sql/tree/clauses.h"
#include "harness/sql/tree/render.h"
#include "harness/sql/tree/tokens.h"

static Sql *translate(Translator *translator, Sql *node);

// Always a new node, and one that can be edited.
static Sql *with_translated_parts(Translator *translator, Sql *node) {
  Sql *copy =
      sql_node(translator->arena, node->kind, node->children, node->count);
  for (size_t i = 0; i < copy->count; i++)
    copy->children[i] = translate(translator, copy->children[i]);
  return copy;
}

static bool has_unknown_format(Translator *translator, const Sql *call) {
  if (!sql_is_word(sql_first(call), "DATE_FORMAT"))
    return false;
  const Sql *format = sql_last(sql_list(call));
  g_autofree char *known =
      literal_is_string(format)
          ? mysql_glib_format(literal_content(translator->arena, format))
          : nullptr;
  return !known;
}

static Sql *translate_call(Translator *translator, Sql *node) {
  const MysqlFunction *function = mysql_function(node);
  Sql *call = with_translated_parts(translator, node), *list = sql_list(call);
  if (!function || has_unknown_format(translator, node))
    return translator_refuse(translator, "the function", node);
  if (!function->template)
    return call;
  Sql *arguments[3] = {list};
  if (function->most <= 3)
    memcpy(arguments, list->children, list->count * sizeof(Sql *));
  return sql_text(translator->arena, function->template, arguments[0],
                  arguments[1], arguments[2]);
}

static Sql *translate_cast(Translator *translator, Sql *node) {
  Arena *arena = translator->arena;
  Sql *type = sql_child(node, SQL_TYPE);
  Sql *operand = translate(translator, sql_operand(node));
  const char *name = type ? literal_content(arena, type) : "";
  Domain domain = domain_of_type(name);
  bool has_size = strchr(name, '(');
  if (strcasestr(name, "unsigned"))
    return sql_text(arena, "mysql_unsigned(mysql_round($, 0))", operand);
  if (strcasestr(name, "dec") || strcasestr(name, "signed") ||
      strcasestr(name, "int"))
    return sql_text(arena, "mysql_round($, $)", operand,
                    sql_integer(arena, has_size ? (size_t)domain.scale : 0));
  if (domain.scale)
    return sql_text(arena, "CAST($ AS REAL)", operand);
  if (domain.kind == KIND_TEXT)
    return sql_text(arena, "substr($, 1, $)", operand,
                    sql_integer(arena, domain.longest));
  if (kind_is_calendar(domain.kind))
    return sql_text(arena,
                    domain.kind == KIND_DATE ? "date(mysql_moment($))"
                                             : "mysql_moment($)",
                    operand);
  return translator_refuse(translator, "the type in", node);
}

// Names -----------------------------------------------------------------------

static bool is_named(const Sql *expression, Text name) {
  expression = sql_unwrapped(expression);
  return expression->kind == SQL_COLUMN &&
         name_equal(sql_last(expression)->text, name);
}

static Sql *named_among(const Sql *list, Text name) {
  if (list)
    SQL_EACH(item, list) {
      if (is_named(item, name))
        return item;
    }
  return nullptr;
}

// The GROUP BY, HAVING or ORDER BY that reads the column itself, or NULL.
static const Sql *clause_reading(const Sql *column) {
  for (const Sql *node = column->parent; node; node = node->parent) {
    if (node->kind == SQL_GROUP_BY || node->kind == SQL_HAVING ||
        (node->kind == SQL_ORDER_BY && node->parent->kind == SQL_SELECT))
      return node;
    if (node->kind == SQL_CORE || node->kind == SQL_SELECT ||
        (node->kind == SQL_CALL && node->function &&
         node->function->kind == FUNCTION_AGGREGATE))
      break;
  }
  return nullptr;
}

// In these clauses MySQL finds a name among the results, where SQLite would
// call it ambiguous or, in HAVING, prefer a table's column.
static Sql *translate_column(Translator *translator, Sql *node) {
  const Sql *clause = node->count == 1 ? clause_reading(node) : nullptr;
  if (!clause || !node->source ||
      sql_child(clause->parent, SQL_COMPOUND_OPERATOR))
    return node;
  const Sql *core = clause->kind == SQL_ORDER_BY
                        ? select_first_arm(clause->parent)
                        : clause->parent;
  const Scope *scope = core->scope;
  Text name = sql_last(node)->text;
  bool is_having = clause->kind == SQL_HAVING;
  if (!is_having && scope_resolve(scope, sql_copy(translator->arena, node)) < 2)
    return node;
  const Sql *alias = scope_alias(scope, name);
  Sql *meant = is_having ? named_among(clauses_of(core).keys, name) : nullptr;
  if (!meant)
    meant = alias ? sql_first(alias) : named_among(scope->outputs, name);
  return meant
             ? sql_text(translator->arena, "($)", translate(translator, meant))
             : node;
}

// Queries ---------------------------------------------------------------------

static bool is_shared(const Scope *scope, const Sql *output) {
  const Source *right = scope->last;
  const Column *column = table_column(right->table, sql_last(output)->text);
  return column && right->sharing &&
         right->sharing[column - right->table->columns].is_hidden;
}

// MySQL's * starts with the columns that USING has joined.
static Sql *translate_star(Translator *translator, Sql *star) {
  const Sql *core = star->parent->parent;
  Scope *scope = (Scope *)core->scope;
  const Sql *sources = sql_child(sql_child(core, SQL_FROM), SQL_SOURCES);
  const Sql *select = core->parent, *join = nullptr;
  if (sources)
    SQL_EACH(part, sources) {
      join = part->kind == SQL_JOIN && part->referent ? part : join;
    }
  if (!join || star->count > 1 ||
      (select->parent && !sql_child(select, SQL_COMPOUND_OPERATOR)))
    return star;
  if (sources->count > 2 || join_keeps_right(join))
    return translator_refuse(translator, "* over this join:", (Sql *)join);
  Sql *columns = sql_new_list(translator->arena);
  Sql *ordered = sql_new_list(translator->arena);
  scope_expand(translator->arena, scope, star, columns);
  for (int round = 0; round < 2; round++)
    SQL_EACH(column, columns) {
      if (column->kind != SQL_COLUMN || is_shared(scope, column) == !round)
        sql_append(translator->arena, ordered, column);
    }
  return ordered;
}

// Without groups, HAVING is one more filter.
static Sql *translate_core(Translator *translator, Sql *node) {
  Sql *core = with_translated_parts(translator, node);
  Clauses clauses = clauses_of(core);
  if (!clauses.having || node->scope->is_aggregate)
    return core;
  if (node->scope->has_windows && sql_find(clauses.having, SQL_OVER))
    return translator_refuse(translator, "a window function in",
                             sql_child(node, SQL_HAVING));
  clauses.where = sql_both(translator->arena, clauses.where, clauses.having);
  clauses.having = nullptr;
  return clauses_join(translator->arena, clauses);
}

static bool may_give_several_rows(const Sql *subquery) {
  const Sql *select = sql_child(subquery, SQL_SELECT), *user = subquery->parent;
  const Sql *first = select_first_arm(select);
  const Sql *limit = sql_child(select, SQL_LIMIT);
  return user->kind != SQL_SUBQUERY_SOURCE && user->kind != SQL_CTE &&
         user->kind != SQL_EXISTS &&
         (user->kind != SQL_IN || sql_last(user) != subquery) &&
         select->table->column_count == 1 &&
         !(limit && limit->count == 2 && sql_is_word(sql_last(limit), "1")) &&
         (sql_child(select, SQL_COMPOUND_OPERATOR) ||
          !first->scope->is_aggregate || sql_child(first, SQL_GROUP_BY));
}

// Where a value is wanted, a second row is an error.
static Sql *translate_subquery(Translator *translator, Sql *node) {
  Sql *subquery = with_translated_parts(translator, node);
  if (!may_give_several_rows(node))
    return subquery;
  Sql *value = translator_name_column(translator, subquery);
  Sql *only = value ? sql_text(translator->arena,
                               "(SELECT mysql_only(count(*), max($)) FROM $)",
                               value, subquery)
                    : subquery;
  return mysql_kind(translator, node) == KIND_TEXT
             ? sql_text(translator->arena, "$ COLLATE NOCASE", only)
             : only;
}

static Sql *translate_product(Translator *translator, Sql *node) {
  Sql *product = with_translated_parts(translator, node);
  if (sql_has_word(node, "*"))
    return product;
  return sql_text(translator->arena,
                  sql_has_word(node, "/") ? "(1.0 * # / #)" : "mod($, $)",
                  sql_first(product), sql_last(product));
}

static Sql *translate_definition(Translator *translator, Sql *node) {
  Sql *definition = with_translated_parts(translator, node);
  const Sql *type = sql_child(node, SQL_TYPE);
  if (type && domain_of_type(literal_content(translator->arena, type)).kind ==
                  KIND_TEXT)
    sql_append(translator->arena, definition,
               sql_word(translator->arena, "COLLATE NOCASE"));
  return definition;
}

// MySQL's bits are unsigned, and its collations and patterns are others.
static bool is_foreign_operator(const Sql *node) {
  return (node->kind == SQL_UNARY && sql_has_word(node, "~")) ||
         (node->kind == SQL_LIKE && !sql_has_word(node, "LIKE")) ||
         node->kind == SQL_BITWISE || node->kind == SQL_COLLATE ||
         node->kind == SQL_COLUMN_COLLATION || node->kind == SQL_CUSTOM;
}

static Sql *translate_itself(Translator *translator, Sql *node) {
  if (is_foreign_operator(node))
    return translator_refuse(translator, "the operator in", node);
  switch (node->kind) {
  case SQL_COLUMN:
    return translate_column(translator, node);
  case SQL_CALL:
    return translate_call(translator, node);
  case SQL_CAST:
    return translate_cast(translator, node);
  case SQL_SUBQUERY:
    return translate_subquery(translator, node);
  case SQL_PRODUCT:
    return translate_product(translator, node);
  case SQL_STAR:
    return translate_star(translator, node);
  case SQL_CORE:
    return translate_core(translator, node);
  case SQL_COLUMN_DEFINITION:
    return translate_definition(translator, node);
  case SQL_DEFAULT:
    return node;
  case SQL_CREATE_VIEW:
    return translator_refuse(translator, "the view",
                             sql_child(node, SQL_DECLARED));
  default:
    break;
  }
  return node->count ? with_translated_parts(translator, node) : node;
}

static Sql *translate(Translator *translator, Sql *node) {
  mysql_convert_operands(translator, node);
  Sql *result = translate_itself(translator, node);
  const char *conversion = g_hash_table_lookup(translator->conversions, node);
  if (conversion)
    return sql_text(translator->arena, conversion,
                    sql_text(translator->arena, "#", result));
  bool makes_value = node->kind == SQL_LITERAL || node->kind == SQL_CALL ||
                     node->kind == SQL_CASE || node->kind == SQL_CAST;
  // MySQL compares all text without regard to case.
  return makes_value && mysql_kind(translator, node) == KIND_TEXT
             ? sql_text(translator->arena, "$ COLLATE NOCASE", result)
             : result;
}

static Sql *reparsed(Translator *translator, Workspace *workspace, Sql *tree,
                     Text *sql) {
  if (translator->construct)
    return nullptr;
  *sql = sql_render(translator->arena, tree);
  Sql *parsed =
      convert_text(workspace->language, translator->arena, *sql, nullptr);
  if (!parsed)
    translator_refuse(translator, "the statement", tree);
  return parsed;
}

Sql *mysql_translate(Workspace *workspace, Sql *tree, Text *sql,
                     const char **construct) {
  g_autoptr(GHashTable) kinds = g_hash_table_new(nullptr, nullptr);
  g_autoptr(GHashTable) conversions = g_hash_table_new(nullptr, nullptr);
  Translator translator = {&workspace->arena, nullptr,
                           lineage_new(&workspace->arena), kinds, conversions};
  mysql_respell(&translator, tree);
  if ((tree = reparsed(&translator, workspace, tree, sql))) {
    workspace_bind(workspace, tree);
    lineage_add(&translator.lineage, tree);
    tree = reparsed(&translator, workspace, translate(&translator, tree), sql);
  }
  lineage_clear(&translator.lineage);
  *construct = translator.construct;
  return tree;
}
