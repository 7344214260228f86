#include "harness/sql/check/cause.h"
#include "harness/sql/tree/tokens.h"

// Rarest first.
// clang-format off
#define TRAITS(X)                                                              \
  X(TYPE_TEST, "test of a type") \
  X(VIRTUAL, "virtual table") X(FTS, "full-text table") X(TRIGGER, "trigger")  \
  X(UPSERT, "upsert") X(WRITE, "write") X(TABLE_FUNCTION, "table function")    \
  X(JOINED_TEXT, "joined text") X(FILTER, "filter")                            \
  X(WINDOW, "window") X(ROW_VALUE, "row value") X(RIGHT_JOIN, "right join")    \
  X(COMPOUND, "compound") X(GENERATED, "generated column") X(LIKE, "like")     \
  X(LEFT_JOIN, "left join") X(LIMIT, "limit") X(DISTINCT, "distinct")          \
  X(PARTIAL_INDEX, "partial index") X(EXPRESSION_INDEX, "expression index")    \
  X(AGGREGATE, "aggregate") X(EXISTS, "exists") X(SUBQUERY, "subquery")        \
  X(USING, "using") X(VALUES, "values") X(TRUTH, "is true")                    \
  X(WITHOUT_ROWID, "without rowid") X(DERIVED, "view") X(IN, "in") X(OR, "or") \
  X(COLLATION, "collation") X(CAST, "cast") X(ROWID, "rowid")
// clang-format on

#define ENUMERATOR(trait, name) HAS_##trait,
enum { TRAITS(ENUMERATOR) HAS_COUNT };
enum { TRAITS_IN_SIGNATURE = 2, TRAITS_IN_CAUSE = 3 };

typedef struct {
  const Catalog *catalog;
  bool has[HAS_COUNT];
  bool has_generated_columns, has_ordered_aggregate;
  size_t depth;
} Traits;

static void add_node(Traits *traits, const Sql *node);

static void add_index(Traits *traits, const Sql *index) {
  traits->has[HAS_PARTIAL_INDEX] |= sql_child(index, SQL_WHERE) != nullptr;
  traits->has[HAS_COLLATION] |= sql_find(index, SQL_COLLATION) != nullptr;
  SQL_EACH(term, sql_list(index)) {
    traits->has[HAS_EXPRESSION_INDEX] |=
        sql_stripped(sql_first(term))->kind != SQL_COLUMN;
  }
}

static void add_table(Traits *traits, const Table *table) {
  bool *has = traits->has;
  has[table->is_searchable ? HAS_FTS : HAS_VIRTUAL] |=
      table->kind == TABLE_VIRTUAL;
  has[HAS_TABLE_FUNCTION] |= table->kind == TABLE_FUNCTION;
  for (size_t i = 0; i < table->column_count; i++)
    traits->has_generated_columns |= table->columns[i].is_generated;
  has[HAS_WITHOUT_ROWID] |= table->kind == TABLE_STORED && !table->has_rowid;
  CATALOG_EACH(index, traits->catalog, SQL_CREATE_INDEX) {
    if (index->table == table)
      add_index(traits, index->definition);
  }
  has[HAS_DERIVED] |= table->kind == TABLE_VIEW;
  if (table->kind == TABLE_VIEW && traits->depth++ < 100)
    add_node(traits, sql_last(table->definition));
}

static void add_column(Traits *traits, const Sql *node) {
  if (!node->source)
    return;
  traits->has[HAS_GENERATED] |= node->column->is_generated;
  traits->has[HAS_ROWID] |= node->column->is_rowid;
  traits->has[HAS_COLLATION] |= !typing_is_binary(node->column->typing);
}

static bool is_type_test(const Sql *node) {
  const Sql *call = node->kind == SQL_EQUALITY ? sql_first(node) : nullptr;
  return call && call->kind == SQL_CALL && call->function &&
         (g_str_equal(call->function->name, "typeof") ||
          g_str_equal(call->function->name, "quote"));
}

static void add_node(Traits *traits, const Sql *node) {
  static const uint8_t by_kind[SQL_KIND_COUNT] = {
      [SQL_UPSERT] = 1 + HAS_UPSERT,
      [SQL_OVER] = 1 + HAS_WINDOW,
      [SQL_COMPOUND_OPERATOR] = 1 + HAS_COMPOUND,
      [SQL_FILTER] = 1 + HAS_FILTER,
      [SQL_EXISTS] = 1 + HAS_EXISTS,
      [SQL_USING] = 1 + HAS_USING,
      [SQL_LIKE] = 1 + HAS_LIKE,
      [SQL_LIMIT] = 1 + HAS_LIMIT,
      [SQL_DISTINCT] = 1 + HAS_DISTINCT,
      [SQL_IN] = 1 + HAS_IN,
      [SQL_OR] = 1 + HAS_OR,
      [SQL_CAST] = 1 + HAS_CAST,
      [SQL_COLLATE] = 1 + HAS_COLLATION,
      [SQL_TARGET] = 1 + HAS_WRITE};
  bool *has = traits->has;
  if (by_kind[node->kind])
    has[by_kind[node->kind] - 1] = true;
  if (node->kind == SQL_COLUMN)
    add_column(traits, node);
  if (node->kind >= SQL_TABLE_SOURCE && node->kind <= SQL_FUNCTION_SOURCE &&
      node->source)
    add_table(traits, node->source->table);
  if (node->kind == SQL_TARGET && node->source)
    has[HAS_TRIGGER] |= node->source->table->trigger_count > 0;
  traits->has_ordered_aggregate |=
      node->kind == SQL_CALL && sql_child(node, SQL_ORDER_BY);
  has[HAS_JOINED_TEXT] |= node->kind == SQL_CALL && node->function &&
                          node->function->kind == FUNCTION_AGGREGATE &&
                          (node->function->traits & TRAIT_ORDERED);
  has[HAS_TYPE_TEST] |= is_type_test(node);
  has[HAS_VALUES] |=
      node->kind == SQL_VALUES && arm_row_count(node) > 1 && !has[HAS_WRITE];
  has[HAS_TRUTH] |=
      node->kind == SQL_IS && (sql_is_word(sql_last(node), "TRUE") ||
                               sql_is_word(sql_last(node), "FALSE"));
  if (node->kind == SQL_JOIN) {
    has[HAS_LEFT_JOIN] |= sql_has_word(sql_first(node), "LEFT");
    has[HAS_RIGHT_JOIN] |= join_keeps_right(node);
  }
  // One without a FROM only stands in for a table.
  has[HAS_DERIVED] |=
      (node->kind == SQL_SUBQUERY_SOURCE || node->kind == SQL_CTE) &&
      sql_find(node, SQL_FROM);
  has[HAS_AGGREGATE] |=
      node->kind == SQL_CORE && node->scope && node->scope->is_aggregate;
  SQL_EACH(child, node) {
    has[HAS_ROW_VALUE] |= child->kind == SQL_ROW && sql_is_predicate(node);
    has[HAS_SUBQUERY] |= child->kind == SQL_SUBQUERY &&
                         node->kind != SQL_SUBQUERY_SOURCE &&
                         node->kind != SQL_CTE;
    add_node(traits, child);
  }
}

static Traits traits_of(const Check *check) {
  Traits traits = {.catalog = &check->workspace.catalog};
  if (check->specimen->tree) {
    add_node(&traits, check->specimen->tree);
    return traits;
  }
  for (const Object *object = traits.catalog->objects; object;
       object = object->next) {
    add_table(&traits, object->table);
    traits.has[HAS_GENERATED] |=
        sql_find(object->definition, SQL_GENERATED) != nullptr;
  }
  traits.has[HAS_WRITE] = true;
  return traits;
}

static void name_traits(GString *out, const Traits *traits, size_t most) {
#define NAME(trait, name) name,
  static const char *const names[] = {TRAITS(NAME)};
  // Old virtual tables go wrong in so many ways that they would drown the rest,
  // and a value of the wrong type can be met in any kind of query.
  if (traits->has[HAS_VIRTUAL] || traits->has[HAS_FTS] ||
      traits->has[HAS_TYPE_TEST])
    most = 1;
  for (size_t i = 0; i < HAS_COUNT && most; i++)
    if (traits->has[i]) {
      g_string_append_printf(out, "%s%s", out->len ? ", " : "", names[i]);
      most--;
    }
}

// The first optimisation that changes the query's answer when it is off, or 0.
static uint32_t hiding_mask(Check *check) {
  Database *database = &check->workspace.database;
  uint32_t mask = 0;
  for (uint32_t bit = 1; bit && !mask; bit <<= 1) {
    database_switch_off(database, bit);
    Answer answer = database_run(database, check->specimen->text, nullptr);
    if (answer.ok && !answers_agree(answer, check->specimen->answer))
      mask = bit;
  }
  database_switch_off(database, 0);
  return mask;
}

static const char *describe(Check *check, Traits traits, size_t most) {
  g_autoptr(GString) out = g_string_new(nullptr);
  // Such a value shows in any kind of query.
  if (check->specimen->mistypes && traits.has_generated_columns)
    return "type of a generated column";
  name_traits(out, &traits, most);
  uint32_t mask = check->specimen->tree &&
                          check->specimen->tree->kind == SQL_SELECT &&
                          !traits.has[HAS_VIRTUAL] && !traits.has[HAS_FTS]
                      ? hiding_mask(check)
                      : 0;
  if (!out->len)
    g_string_append(out, "plain query");
  if (mask)
    g_string_append_printf(out, ", optimisation %#x", mask);
  return arena_copy(check->arena, out->str, out->len).data;
}

const char *cause_signature(Check *check) {
  return describe(check, traits_of(check), TRAITS_IN_SIGNATURE);
}

static bool has_long_number(Text sql) {
  enum { EXACT_DIGITS = 15 }; // of a real
  while (sql.size) {
    SqlToken token = sql_next_token(&sql);
    if (token.kind == SQL_TOKEN_NUMBER && token.text.size >= EXACT_DIGITS)
      return true;
  }
  return false;
}

const char *cause_describe(Check *check) {
  // A fault that needs one of these shows in any kind of query.
  Traits traits = traits_of(check);
  if (traits.has_ordered_aggregate)
    return "ordered aggregate";
  const GString *history = check->workspace.history;
  if (!traits.has[HAS_VIRTUAL] &&
      (has_long_number((Text){history->str, history->len}) ||
       has_long_number(check->specimen->text)))
    return traits.has[HAS_ROWID] ? "big number, rowid" : "big number";
  return describe(check, traits, TRAITS_IN_CAUSE);
}
