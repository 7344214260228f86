#include "harness/sql/equiv/data/harvest.h"
#include "harness/sql/language/functions.h"

enum { MOST_GATHERED = 400, MOST_COUNTED_ROWS = 1100, SPARE_ROWS = 3 };

typedef struct {
  Schema *schema;
  Lineage *lineage;
  bool uses_tables;
  GHashTable *views; // that have been read
} Harvest;

// What the value of one comparison depends on.
typedef struct {
  const Harvest *harvest;
  GPtrArray *attributes, *literals;
  GHashTable *visited;
  bool counts_rows;
} Gathering;

Attribute *harvest_attribute(const Schema *schema, const Sql *column) {
  if (column->kind != SQL_COLUMN || !column->source ||
      column->source->table->kind != TABLE_STORED)
    return nullptr;
  return relation_attribute(
      schema_relation(schema, column->source->table->name),
      column->column->name);
}

bool harvest_literal(Schema *schema, Kind kind, const Sql *node, Cell *cell) {
  const Sql *literal = sql_stripped(node);
  if (literal->kind != SQL_LITERAL || sql_is_word(literal, "NULL"))
    return false;
  const char *content = sql_is_word(literal, "TRUE") ? "1"
                        : sql_is_word(literal, "FALSE")
                            ? "0"
                            : literal_content(&schema->arena, literal);
  if (sql_has_word(sql_unwrapped(node), "-"))
    content = arena_printf(&schema->arena, "-%s", content).data;
  if (kind != KIND_TEXT)
    return cell_read(kind, content, cell);
  *cell = schema_text(schema, content);
  return true;
}

static void add_once(GArray *cells, Cell cell) {
  enum { RECENT = 64 }; // a repeat only makes a value likelier
  for (guint i = cells->len; i && cells->len - i < RECENT; i--)
    if (cell_equal(&g_array_index(cells, Cell, i - 1), &cell))
      return;
  g_array_append_val(cells, cell);
}

static bool is_signed_literal(const Sql *node) {
  return node->kind == SQL_LITERAL ||
         (node->kind == SQL_UNARY && sql_last(node)->kind == SQL_LITERAL);
}

static bool counts_rows(const Sql *call) {
  static const char *const counters[] = {"count", "rank", "dense_rank",
                                         "row_number", nullptr};
  return call->function && g_strv_contains(counters, call->function->name);
}

static void gather(Gathering *gathering, const Sql *node);

static void gather_column(Gathering *gathering, const Sql *column) {
  const Harvest *harvest = gathering->harvest;
  Attribute *attribute = harvest_attribute(harvest->schema, column);
  if (attribute && !g_ptr_array_find(gathering->attributes, attribute, nullptr))
    g_ptr_array_add(gathering->attributes, attribute);
  const Sql *origins =
      column->source && column->column->is_generated
          ? sql_child(column->column->definition, SQL_GENERATED)
          : lineage_origins(harvest->lineage, column);
  if (origins && g_hash_table_size(gathering->visited) < MOST_GATHERED &&
      g_hash_table_add(gathering->visited, (void *)column->column))
    gather(gathering, origins);
}

static void gather(Gathering *gathering, const Sql *node) {
  if (is_signed_literal(node)) {
    g_ptr_array_add(gathering->literals, (void *)node);
  } else if (node->kind == SQL_COLUMN) {
    gather_column(gathering, node);
  } else if (node->kind == SQL_CALL && counts_rows(node)) {
    gathering->counts_rows = true;
  } else if (sql_is_arm(node) && node->scope) {
    gather(gathering, node->scope->outputs);
  } else if (node->kind != SQL_OVER && node->kind != SQL_WITH) {
    SQL_EACH(child, node) { gather(gathering, child); }
  }
}

static void allow_rows(Schema *schema, const Sql *literal) {
  size_t count;
  if (sql_is_count(literal, &count) && count <= MOST_COUNTED_ROWS)
    schema->most_rows = MAX(schema->most_rows, count + SPARE_ROWS);
}

static void offer(Schema *schema, Attribute *attribute, const Sql *literal) {
  Cell cell;
  // A column without a type holds what it is compared with.
  if (attribute->domain.kind == KIND_UNKNOWN && literal_is_string(literal) &&
      !attribute->peers->len && !attribute->constants->len)
    attribute->domain = domain_of_type("text");
  if (harvest_literal(schema, attribute->domain.kind, literal, &cell))
    add_once(attribute->constants, cell);
}

static void harvest_comparison(const Harvest *harvest, const Sql *node) {
  g_autoptr(GPtrArray) attributes = g_ptr_array_new();
  g_autoptr(GPtrArray) literals = g_ptr_array_new();
  g_autoptr(GHashTable) visited = g_hash_table_new(nullptr, nullptr);
  Gathering gathering = {harvest, attributes, literals, visited, false};
  gather(&gathering, node);
  for (guint i = 0; i < attributes->len; i++) {
    for (guint j = 0; j < literals->len; j++)
      offer(harvest->schema, attributes->pdata[i], literals->pdata[j]);
    for (guint j = 0; j < i; j++)
      attribute_pair(attributes->pdata[i], attributes->pdata[j]);
  }
  if (gathering.counts_rows || node->kind == SQL_LIMIT)
    for (guint j = 0; j < literals->len; j++)
      allow_rows(harvest->schema, literals->pdata[j]);
}

static bool compares(const Sql *node) {
  if (node->kind == SQL_CASE)
    return node->children[1]->kind != SQL_WHEN;
  if (node->kind == SQL_CALL)
    return sql_list(node) && sql_list(node)->count > 1;
  return (node->kind >= SQL_ORDERING && node->kind <= SQL_LIKE) ||
         node->kind == SQL_LIMIT;
}

// The arms of a compound are compared column by column.
static void harvest_compound(const Harvest *harvest, const Table *table) {
  for (size_t i = 0; table && i < table->column_count; i++)
    harvest_comparison(harvest, g_hash_table_lookup(harvest->lineage->origins,
                                                    &table->columns[i]));
}

static void harvest_node(const Harvest *harvest, const Sql *node);

static void harvest_table(const Harvest *harvest, const Table *table) {
  if (table && table->kind == TABLE_STORED && harvest->uses_tables)
    schema_use(harvest->schema, schema_relation(harvest->schema, table->name));
  if (table && table->kind == TABLE_VIEW &&
      g_hash_table_add(harvest->views, (void *)table)) {
    lineage_add(harvest->lineage, table->definition);
    harvest_node(harvest, table->definition);
  }
}

static void harvest_leaf(Schema *schema, const Sql *node) {
  Cell cell;
  bool is_text = literal_is_string(node);
  if (is_signed_literal(node) &&
      harvest_literal(schema, is_text ? KIND_TEXT : KIND_NUMBER, node, &cell))
    add_once(is_text ? schema->words : schema->numbers, cell);
  Attribute *attribute = harvest_attribute(schema, node);
  if (attribute)
    attribute->is_read = true;
}

static void harvest_node(const Harvest *harvest, const Sql *node) {
  // Views must be known before the columns that come from them.
  if (sql_child(node, SQL_FROM))
    harvest_node(harvest, sql_child(node, SQL_FROM));
  SQL_EACH(child, node) {
    if (child->kind != SQL_FROM)
      harvest_node(harvest, child);
  }
  harvest_leaf(harvest->schema, node);
  if (node->kind == SQL_TABLE_SOURCE && node->source)
    harvest_table(harvest, node->source->table);
  else if (node->kind == SQL_IN_TABLE)
    harvest_table(harvest, node->table);
  else if (node->kind == SQL_JOIN && node->referent)
    harvest_node(harvest, node->referent);
  else if (node->kind == SQL_CORE && node->scope)
    SQL_EACH(output, node->scope->outputs) {
      harvest_leaf(harvest->schema, output);
    }
  else if (sql_child(node, SQL_COMPOUND_OPERATOR))
    harvest_compound(harvest, node->table);
  else if (compares(node))
    harvest_comparison(harvest, node);
}

void harvest_statement(Schema *schema, Lineage *lineage, const Sql *statement,
                       bool uses_tables) {
  g_autoptr(GHashTable) views = g_hash_table_new(nullptr, nullptr);
  lineage_add(lineage, statement);
  harvest_node(&(Harvest){schema, lineage, uses_tables, views}, statement);
}
