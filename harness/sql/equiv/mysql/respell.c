// The first step, on the parsed tree: syntax that only MySQL has.

#include "harness/sql/equiv/mysql/translator.h"
#include "harness/sql/equiv/problem.h"
#include "harness/sql/tree/render.h"
#include "harness/sql/tree/tokens.h"

Sql *translator_refuse(Translator *translator, const char *what, Sql *node) {
  enum { LONGEST_QUOTE = 60 };
  Text text = sql_render(translator->arena, node);
  if (!translator->construct)
    translator->construct = arena_printf(translator->arena, "%s %.*s", what,
                                         LONGEST_QUOTE, text.data)
                                .data;
  return node;
}

Sql *translator_name_column(Translator *translator, Sql *subquery) {
  Sql *core = sql_child(sql_child(subquery, SQL_SELECT), SQL_CORE);
  Sql *result = core ? sql_first(sql_list(core)) : nullptr;
  if (!result || result->kind != SQL_RESULT)
    return nullptr;
  Arena *arena = translator->arena;
  if (!sql_child(result, SQL_ALIAS) && sql_first(result)->kind == SQL_COLUMN)
    return sql_last(sql_first(result));
  if (!sql_child(result, SQL_ALIAS))
    sql_append(arena, result,
               sql_make(arena, SQL_ALIAS, "AS $", sql_word(arena, "_value")));
  Sql *name = sql_last(sql_last(result));
  return name->text.data[0] == '\'' ? nullptr : name;
}

static Sql *as_string(Arena *arena, const char *content) {
  return sql_leaf(arena, SQL_LITERAL, text_quoted(arena, "'", content));
}

static Sql *unit_of(Translator *translator, Sql *word) {
  static const char *const units[] = {"second", "minute", "hour",    "day",
                                      "week",   "month",  "quarter", "year"};
  for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
    if (sql_is_word(word, units[i]))
      return as_string(translator->arena, units[i]);
  return translator_refuse(translator, "the unit", word);
}

static bool is_interval(const Sql *node) {
  return node->kind == SQL_CUSTOM && sql_is_word(sql_first(node), "INTERVAL");
}

static Sql *shifted(Translator *translator, Sql *date, Sql *interval,
                    bool is_back) {
  Arena *arena = translator->arena;
  bool has_unit = is_interval(interval);
  return sql_text(arena,
                  is_back ? "mysql_shift($, -($), $)" : "mysql_shift($, $, $)",
                  date, has_unit ? interval->children[1] : interval,
                  has_unit ? unit_of(translator, sql_last(interval))
                           : as_string(arena, "day"));
}

// The extreme value decides, unless a NULL leaves the answer open.
static Sql *respell_quantified(Translator *translator, Sql *node) {
  Arena *arena = translator->arena;
  Sql *left = sql_first(node), *sign = node->children[1];
  Sql *word = node->children[2], *rows = sql_last(node);
  bool is_all = sql_is_word(word, "ALL");
  if (!is_all && !sql_is_word(word, "ANY") && !sql_is_word(word, "SOME"))
    return translator_refuse(translator, "the function", word);
  bool is_unequal = sql_is_word(sign, "<>") || sql_is_word(sign, "!=");
  if (is_all ? is_unequal : sql_is_word(sign, "="))
    return sql_text(arena, is_all ? "(# NOT IN $)" : "(# IN $)", left, rows);
  Sql *value = translator_name_column(translator, rows);
  if (!value || is_unequal || *sign->text.data == '=')
    return translator_refuse(translator, "the comparison", node);
  Sql *extreme = sql_text(arena,
                          is_all == (*sign->text.data == '>')
                              ? "# $ (SELECT max($) FROM $)"
                              : "# $ (SELECT min($) FROM $)",
                          left, sign, value, rows);
  Sql *unless_null = sql_text(
      arena, "(SELECT CASE WHEN count($) = count(*) THEN $ END FROM $)", value,
      sql_integer(arena, is_all), rows);
  return sql_text(
      arena, is_all ? "(NOT EXISTS $ OR ($ AND $))" : "(EXISTS $ AND ($ OR $))",
      rows, extreme, unless_null);
}

static Sql *respell_custom(Translator *translator, Sql *node) {
  Arena *arena = translator->arena;
  Sql **parts = node->children;
  if (is_interval(node))
    return node;
  if (sql_is_word(parts[1], "XOR"))
    return sql_text(arena, "((NOT #) <> (NOT #))", parts[0], parts[2]);
  if (sql_last(node)->kind == SQL_SUBQUERY)
    return respell_quantified(translator, node);
  if (sql_is_word(parts[0], "ISNULL"))
    return sql_text(arena, "(# IS NULL)", parts[2]);
  if (sql_is_word(parts[0], "MOD"))
    return sql_text(arena, "(# % #)", parts[2], parts[4]);
  if (sql_is_word(parts[0], "EXTRACT") && node->count > 2)
    return sql_text(arena, "$($)", parts[2], parts[4]);
  if (node->count == 2 &&
      (sql_is_word(parts[0], "DATE") || sql_is_word(parts[0], "TIMESTAMP")))
    return sql_text(arena, "$($)", parts[0], parts[1]);
  return translator_refuse(translator, "the expression", node);
}

static Sql *respell_call(Translator *translator, Sql *call) {
  Arena *arena = translator->arena;
  Sql *name = sql_first(call), *list = sql_list(call);
  size_t count = list ? list->count : 0;
  if (sql_child(call, SQL_ORDER_BY))
    return translator_refuse(translator, "ORDER BY inside", name);
  if (sql_has_word(call, "SEPARATOR"))
    return count == 1 && !sql_child(call, SQL_DISTINCT)
               ? sql_text(arena, "$($, $)", name, list,
                          call->children[sql_position(call, list) + 2])
               : translator_refuse(translator, "SEPARATOR in", call);
  if (count > 1 && sql_is_word(name, "GROUP_CONCAT"))
    return sql_text(arena, "$($ concat($))", name,
                    sql_child(call, SQL_DISTINCT), list);
  if (count > 1 && sql_is_word(name, "COUNT") && sql_child(call, SQL_DISTINCT))
    return sql_text(arena, "count(DISTINCT mysql_tuple($))", list);
  if (count > 1 && sql_is_word(name, "ROW"))
    return sql_text(arena, "($)", list);
  bool is_back = sql_is_word(name, "DATE_SUB") || sql_is_word(name, "SUBDATE");
  if (count == 2 && (is_back || sql_is_word(name, "DATE_ADD") ||
                     sql_is_word(name, "ADDDATE")))
    return shifted(translator, sql_first(list), sql_last(list), is_back);
  if (count == 3 && sql_is_word(name, "TIMESTAMPDIFF") &&
      sql_first(list)->kind == SQL_COLUMN)
    list->children[0] = unit_of(translator, sql_last(sql_first(list)));
  return call;
}

static Sql *respell_operator(Translator *translator, Sql *node) {
  Arena *arena = translator->arena;
  Sql *left = sql_first(node), *right = sql_last(node);
  Sql *sign = node->children[node->kind != SQL_UNARY];
  if (node->kind == SQL_SUM && is_interval(right))
    return shifted(translator, left, right, sql_is_word(sign, "-"));
  if (node->kind == SQL_SUM && is_interval(left))
    return shifted(translator, right, left, false);
  if (sql_is_word(sign, "!"))
    return sql_text(arena, "(NOT #)", right);
  if (sql_is_word(sign, "DIV"))
    return sql_text(arena, "truncate(# / #, 0)", left, right);
  if (sql_is_word(sign, "<=>"))
    return sql_text(arena, "(# IS #)", left, right);
  if (sql_is_word(sign, "MOD"))
    sign->text = text_of("%");
  if (node->kind == SQL_AND || node->kind == SQL_OR)
    sign->text = text_of(node->kind == SQL_AND ? "AND" : "OR");
  return node;
}

// The arms of a compound may stand in parentheses.
static Sql *respell_select(Translator *translator, Sql *select) {
  if (select->count == 1 && sql_first(select)->kind == SQL_SUBQUERY)
    return sql_child(sql_first(select), SQL_SELECT);
  for (size_t i = 0; i < select->count; i++) {
    Sql *arm = select->children[i], *inner = sql_child(arm, SQL_SELECT);
    if (arm->kind == SQL_SUBQUERY)
      select->children[i] =
          inner->count == 1
              ? sql_first(inner)
              : sql_text(translator->arena, "SELECT * FROM $", arm);
  }
  return select;
}

static Sql *respell_itself(Translator *translator, Sql *node) {
  Arena *arena = translator->arena;
  Text name = node->count ? sql_last(node)->text : (Text){};
  switch (node->kind) {
  case SQL_LITERAL:
    return memchr(node->text.data, '\\', node->text.size)
               ? translator_refuse(translator, "a backslash in", node)
               : node;
  case SQL_COLUMN:
    return node->count == 1 && name.data[0] == '"'
               ? respell_itself(
                     translator,
                     as_string(arena,
                               literal_content(
                                   arena, sql_leaf(arena, SQL_LITERAL, name))))
               : node;
  case SQL_FROM:
    return name_is(sql_render(arena, sql_last(node)), "DUAL")
               ? sql_text(arena, "")
               : node;
  case SQL_SELECT:
    return respell_select(translator, node);
  case SQL_CALL:
    return respell_call(translator, node);
  case SQL_CUSTOM:
    return respell_custom(translator, node);
  default:
    return sql_is_operator(node) ? respell_operator(translator, node) : node;
  }
}

void mysql_respell(Translator *translator, Sql *node) {
  SQL_EACH(child, node) { mysql_respell(translator, child); }
  *node = *respell_itself(translator, node);
}
