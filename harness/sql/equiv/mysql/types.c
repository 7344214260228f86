// MySQL's types, as far as they change an answer: it converts operands by
// their types, where SQLite goes by their values.

#include "harness/sql/equiv/mysql/translator.h"
#include "harness/sql/tree/tokens.h"

enum { MANY = 100 };

#define PART(format) "CAST(strftime('" format "', mysql_moment($)) AS INT)"
#define NUMBER KIND_NUMBER, 0
#define TEXT KIND_TEXT, 0
#define SAME KIND_UNKNOWN, 0

// clang-format off
static const MysqlFunction FUNCTIONS[] = {
    {"count", 0, 1, nullptr, NUMBER},
    {"sum", 1, 1, nullptr, NUMBER},
    {"avg", 1, 1, nullptr, NUMBER},
    {"min", 1, 1, nullptr, SAME},
    {"max", 1, 1, nullptr, SAME},
    {"group_concat", 1, 2, nullptr, TEXT},
    {"any_value", 1, 1, "($)", SAME},

    {"row_number", 0, 0, nullptr, NUMBER},
    {"rank", 0, 0, nullptr, NUMBER},
    {"dense_rank", 0, 0, nullptr, NUMBER},
    {"percent_rank", 0, 0, nullptr, NUMBER},
    {"cume_dist", 0, 0, nullptr, NUMBER},
    {"ntile", 1, 1, nullptr, NUMBER},
    {"lag", 1, 3, nullptr, SAME},
    {"lead", 1, 3, nullptr, SAME},
    {"first_value", 1, 1, nullptr, SAME},
    {"last_value", 1, 1, nullptr, SAME},
    {"nth_value", 2, 2, nullptr, SAME},

    {"if", 3, 3, "CASE WHEN $ THEN $ ELSE $ END", KIND_UNKNOWN, 1},
    {"ifnull", 2, 2, nullptr, SAME},
    {"nullif", 2, 2, nullptr, SAME},
    {"coalesce", 1, MANY, "coalesce($, NULL)", SAME},
    {"least", 2, MANY, "min($)", SAME},
    {"greatest", 2, MANY, "max($)", SAME},

    {"abs", 1, 1, nullptr, NUMBER},
    {"sign", 1, 1, nullptr, NUMBER},
    {"floor", 1, 1, nullptr, NUMBER},
    {"ceil", 1, 1, nullptr, NUMBER},
    {"ceiling", 1, 1, "ceil($)", NUMBER},
    {"sqrt", 1, 1, nullptr, NUMBER},
    {"pow", 2, 2, nullptr, NUMBER},
    {"power", 2, 2, "pow($, $)", NUMBER},
    {"round", 1, 1, "mysql_round($, 0)", NUMBER},
    {"round", 2, 2, "mysql_round($, $)", NUMBER},
    {"truncate", 2, 2, "mysql_truncate($, $)", NUMBER},

    {"concat", 1, MANY, "mysql_concat($)", TEXT},
    {"concat_ws", 2, MANY, "mysql_join($)", TEXT},
    {"lower", 1, 1, nullptr, TEXT},
    {"lcase", 1, 1, "lower($)", TEXT},
    {"upper", 1, 1, nullptr, TEXT},
    {"ucase", 1, 1, "upper($)", TEXT},
    {"trim", 1, 1, nullptr, TEXT},
    {"ltrim", 1, 1, nullptr, TEXT},
    {"rtrim", 1, 1, nullptr, TEXT},
    {"replace", 3, 3, nullptr, TEXT},
    {"left", 2, 2, "substr($, 1, max($, 0))", TEXT},
    {"right", 2, 2, "mysql_right($, $)", TEXT},
    {"substr", 2, 4, "mysql_substring($)", TEXT},
    {"substring", 2, 4, "mysql_substring($)", TEXT},
    {"length", 1, 1, "length(CAST($ AS BLOB))", NUMBER},
    {"char_length", 1, 1, "length($)", NUMBER},
    {"character_length", 1, 1, "length($)", NUMBER},
    {"instr", 2, 2, "instr(lower($), lower($))", NUMBER},
    {"mysql_tuple", 2, MANY, nullptr, NUMBER},

    {"date", 1, 1, "date(mysql_moment($))", KIND_DATE, 0},
    {"timestamp", 1, 1, "mysql_moment($)", KIND_DATETIME, 0},
    {"mysql_shift", 3, 3, nullptr, KIND_DATE, 0},
    {"datediff", 2, 2, "(mysql_days($) - mysql_days($))", NUMBER},
    {"to_days", 1, 1, "mysql_days($)", NUMBER},
    {"timestampdiff", 3, 3, "mysql_between($, $, $)", NUMBER},
    {"year", 1, 1, PART("%Y"), NUMBER},
    {"quarter", 1, 1, "((" PART("%m") " + 2) / 3)", NUMBER},
    {"month", 1, 1, PART("%m"), NUMBER},
    {"day", 1, 1, PART("%d"), NUMBER},
    {"dayofmonth", 1, 1, PART("%d"), NUMBER},
    {"dayofyear", 1, 1, PART("%j"), NUMBER},
    {"dayofweek", 1, 1, "(" PART("%w") " + 1)", NUMBER},
    {"weekday", 1, 1, "((" PART("%w") " + 6) % 7)", NUMBER},
    {"hour", 1, 1, PART("%H"), NUMBER},
    {"minute", 1, 1, PART("%M"), NUMBER},
    {"second", 1, 1, PART("%S"), NUMBER},
    {"date_format", 2, 2, "mysql_date_format($, $)", TEXT},
};
// clang-format on

const MysqlFunction *mysql_function(const Sql *call) {
  int count = sql_list(call) ? (int)sql_list(call)->count : 0;
  for (size_t i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++)
    if (name_is(sql_first(call)->text, FUNCTIONS[i].name) &&
        count >= FUNCTIONS[i].least && count <= FUNCTIONS[i].most)
      return &FUNCTIONS[i];
  return nullptr;
}

// Of a value that may come from either.
static Kind either_kind(Kind a, Kind b) {
  if (a == b || a == KIND_UNKNOWN || b == KIND_UNKNOWN)
    return MAX(a, b);
  return kind_is_calendar(a) && kind_is_calendar(b) ? KIND_DATETIME : KIND_TEXT;
}

static Kind kind_among(Translator *translator, const Sql *list, size_t first) {
  Kind kind = KIND_UNKNOWN;
  for (size_t i = first; list && i < list->count; i++)
    kind = either_kind(kind, mysql_kind(translator, list->children[i]));
  return kind;
}

static Kind kind_of_column(Translator *translator, const Sql *node) {
  const Sql *origins = lineage_origins(&translator->lineage, node);
  if (origins || !node->source)
    return kind_among(translator, origins, 0);
  const Sql *type = sql_child(node->column->definition, SQL_TYPE);
  return type ? domain_of_type(literal_content(translator->arena, type)).kind
              : KIND_UNKNOWN;
}

static Kind kind_of_call(Translator *translator, const Sql *call) {
  const MysqlFunction *function = mysql_function(call);
  const Sql *list = sql_list(call);
  if (!function)
    return KIND_UNKNOWN;
  if (g_str_equal(function->name, "mysql_shift")) {
    Text unit = sql_last(list)->text;
    bool has_time = mysql_kind(translator, sql_first(list)) == KIND_DATETIME ||
                    name_is(unit, "hour") || name_is(unit, "minute") ||
                    name_is(unit, "second");
    return has_time ? KIND_DATETIME : KIND_DATE;
  }
  if (function->kind != KIND_UNKNOWN)
    return function->kind;
  return sql_child(call, SQL_OVER)
             ? mysql_kind(translator, sql_first(list))
             : kind_among(translator, list, (size_t)function->first_typed);
}

static Kind kind_of_case(Translator *translator, const Sql *node) {
  Kind kind = KIND_UNKNOWN;
  for (size_t i = 1; i < node->count; i++) {
    const Sql *part = node->children[i];
    if (part->kind == SQL_WHEN)
      kind = either_kind(kind, mysql_kind(translator, sql_last(part)));
    else if (sql_is_word(node->children[i - 1], "ELSE"))
      kind = either_kind(kind, mysql_kind(translator, part));
  }
  return kind;
}

// What stands at a position of a row, a subquery or a lone value.
static void add_at(Translator *translator, Sql *list, Sql *operand,
                   size_t position) {
  Sql *inner = sql_unwrapped(operand);
  if (inner->kind == SQL_SUBQUERY) {
    SQL_EACH(arm, sql_child(inner, SQL_SELECT)) {
      if (sql_is_arm(arm) && position < arm->scope->outputs->count)
        sql_append(translator->arena, list,
                   arm->scope->outputs->children[position]);
    }
  } else if (inner->kind == SQL_IN_LIST && sql_list(inner)) {
    SQL_EACH(item, sql_list(inner)) {
      add_at(translator, list, item, position);
    }
  } else if (inner->kind == SQL_ROW) {
    if (position < sql_list(inner)->count)
      sql_append(translator->arena, list, sql_list(inner)->children[position]);
  } else if (inner->kind == SQL_WHEN) {
    add_at(translator, list, sql_operand(inner), position);
  } else if (sql_is_expression(inner) && !position) {
    sql_append(translator->arena, list, inner);
  }
}

static Kind find_kind(Translator *translator, const Sql *node) {
  Sql *outputs;
  switch (node->kind) {
  case SQL_LITERAL:
    return literal_is_string(node)     ? KIND_TEXT
           : sql_is_word(node, "NULL") ? KIND_UNKNOWN
                                       : KIND_NUMBER;
  case SQL_COLUMN:
    return kind_of_column(translator, node);
  case SQL_CALL:
    return kind_of_call(translator, node);
  case SQL_CASE:
    return kind_of_case(translator, node);
  case SQL_CAST:
    return sql_child(node, SQL_TYPE)
               ? MAX(domain_of_type(literal_content(translator->arena,
                                                    sql_child(node, SQL_TYPE)))
                         .kind,
                     KIND_NUMBER)
               : KIND_UNKNOWN;
  case SQL_PARENTHESES:
    return mysql_kind(translator, sql_operand(node));
  case SQL_SUBQUERY:
    outputs = sql_new_list(translator->arena);
    add_at(translator, outputs, (Sql *)node, 0);
    return kind_among(translator, outputs, 0);
  default:
    return KIND_NUMBER;
  }
}

Kind mysql_kind(Translator *translator, const Sql *node) {
  void *known;
  if (g_hash_table_lookup_extended(translator->kinds, node, nullptr, &known))
    return (Kind)GPOINTER_TO_INT(known);
  // A recursive query leads back here.
  g_hash_table_insert(translator->kinds, (void *)node, nullptr);
  Kind kind = find_kind(translator, node);
  g_hash_table_insert(translator->kinds, (void *)node, GINT_TO_POINTER(kind));
  return kind;
}

static void convert(Translator *translator, Sql *node, const char *template) {
  if (!node->parent)
    translator_refuse(translator,
                      "a comparison of different types through * in", node);
  g_hash_table_insert(translator->conversions, node, (void *)template);
}

static void make_number(Translator *translator, Sql *node) {
  Kind kind = mysql_kind(translator, node);
  if (kind > KIND_NUMBER)
    convert(translator, node,
            kind == KIND_TEXT ? "($ + 0)" : "mysql_digits($)");
}

// A string that is spelled as the dates are counts as one.
static Kind kind_beside(Translator *translator, Sql *node, Kind calendar) {
  if (!literal_is_string(node) || !kind_is_calendar(calendar))
    return mysql_kind(translator, node);
  Cell cell;
  char spelling[CELL_SPELLING_SIZE];
  const char *content = literal_content(translator->arena, node);
  if (!cell_read(calendar, content, &cell))
    return KIND_TEXT;
  Value value = cell_value(&cell, calendar, spelling);
  return text_equal(value.bytes, text_of(content)) ? calendar : KIND_TEXT;
}

static void convert_compared(Translator *translator, const Sql *operands) {
  Kind calendar = KIND_UNKNOWN;
  SQL_EACH(operand, operands) {
    Kind kind = mysql_kind(translator, operand);
    calendar = kind_is_calendar(kind) ? kind : calendar;
  }
  bool has_number = false, is_mixed = false;
  SQL_EACH(operand, operands) {
    Kind kind = kind_beside(translator, operand, calendar);
    has_number |= kind == KIND_NUMBER;
    is_mixed |= calendar && kind && kind != calendar;
  }
  SQL_EACH(operand, operands) {
    if (has_number)
      make_number(translator, operand);
    else if (is_mixed)
      convert(translator, operand, "mysql_strict_moment($)");
  }
}

static void convert_comparison(Translator *translator, Sql *node) {
  for (size_t position = 0;; position++) {
    Sql *operands = sql_new_list(translator->arena);
    SQL_EACH(part, node) {
      if (sql_is_word(part, "ELSE"))
        break;
      add_at(translator, operands, part, position);
    }
    if (!operands->count)
      return;
    convert_compared(translator, operands);
  }
}

static bool takes_numbers(const Sql *call) {
  static const char *const names[] = {"sum",  "avg",   "abs",      "floor",
                                      "ceil", "round", "truncate", nullptr};
  const MysqlFunction *function = mysql_function(call);
  return function && g_strv_contains(names, function->name);
}

void mysql_convert_operands(Translator *translator, Sql *node) {
  if (node->kind == SQL_SUM || node->kind == SQL_PRODUCT ||
      node->kind == SQL_UNARY) {
    SQL_EACH(operand, node) {
      if (sql_is_expression(operand))
        make_number(translator, operand);
    }
  } else if (node->kind == SQL_CALL && takes_numbers(node)) {
    make_number(translator, sql_first(sql_list(node)));
  } else if (node->kind == SQL_CAST &&
             mysql_kind(translator, node) == KIND_NUMBER) {
    make_number(translator, sql_operand(node));
  } else if ((node->kind >= SQL_ORDERING && node->kind <= SQL_IN) ||
             (node->kind == SQL_CASE && node->children[1]->kind != SQL_WHEN)) {
    convert_comparison(translator, node);
  }
}
