#include "harness/sql/equiv/data/schema.h"
#include "harness/sql/tree/tokens.h"

#include <math.h>

enum { USUAL_MOST_ROWS = 16 };
// Columns of the pragmas that we read.
enum { INFO_NAME = 1, INFO_TYPE, INFO_NOT_NULL, INFO_KEY = 5, INFO_HIDDEN };
enum { INDEX_NAME = 1, INDEX_UNIQUE, INDEX_PARTIAL = 4, INDEXED_NAME = 2 };
enum { KEY_ID, KEY_PLACE, KEY_PARENT, KEY_FROM, KEY_TO };

typedef struct {
  Schema *schema;
  Database *database;
  const Problem *problem;
  Trouble *trouble;
} Reader;

static const Rows *pragma(const Reader *reader, const char *name,
                          const char *subject) {
  Arena *arena = &reader->schema->arena;
  return database_rows(
      reader->database, arena,
      arena_printf(arena, "PRAGMA %s(%s)", name,
                   dialect_quote(DIALECT_SQLITE, arena, subject)));
}

static Domain domain_in(Dialect dialect, const char *type) {
  Domain domain = domain_of_type(type);
  if (dialect == DIALECT_MYSQL && domain.most == INT64_MAX &&
      !strcasestr(type, "big")) {
    domain.least = MAX(domain.least, INT32_MIN);
    domain.most = INT32_MAX;
  }
  return domain;
}

static void read_columns(const Reader *reader, Relation *relation) {
  const Rows *rows = pragma(reader, "table_xinfo", relation->name);
  // An arena does not align enough for long doubles.
  relation->attributes = g_new0(Attribute, rows->count);
  Attribute *key = nullptr;
  size_t key_width = 0;
  for (const Row *row = rows->first; row; row = row->next) {
    const Value *info = row->values;
    relation->has_generated |= info[INFO_HIDDEN].integer != 0;
    if (info[INFO_HIDDEN].integer)
      continue;
    Attribute *attribute = &relation->attributes[relation->width];
    // SQLite lets NULL into some primary keys, which nobody means.
    *attribute = (Attribute){
        .name = info[INFO_NAME].bytes.data,
        .relation = relation,
        .position = relation->width++,
        .domain =
            domain_in(reader->problem->dialect, info[INFO_TYPE].bytes.data),
        .is_required = info[INFO_NOT_NULL].integer || info[INFO_KEY].integer,
        .is_in_key = info[INFO_KEY].integer,
        .constants = g_array_new(false, false, sizeof(Cell)),
        .peers = g_ptr_array_new()};
    key_width += attribute->is_in_key;
    key = attribute->is_in_key ? attribute : key;
  }
  if (key_width == 1)
    key->is_unique = true;
}

static void read_indexes(const Reader *reader, Relation *relation) {
  const Rows *indexes = pragma(reader, "index_list", relation->name);
  for (const Row *index = indexes->first; index; index = index->next) {
    if (!index->values[INDEX_UNIQUE].integer)
      continue;
    const Rows *parts =
        pragma(reader, "index_info", index->values[INDEX_NAME].bytes.data);
    for (const Row *part = parts->first; part; part = part->next) {
      Attribute *attribute =
          relation_attribute(relation, part->values[INDEXED_NAME].bytes);
      if (!attribute)
        continue;
      attribute->is_in_key = true;
      attribute->is_unique |=
          parts->count == 1 && !index->values[INDEX_PARTIAL].integer;
    }
  }
}

static Attribute *primary_key_part(const Reader *reader, const Relation *parent,
                                   int64_t place) {
  const Rows *rows = pragma(reader, "table_xinfo", parent->name);
  for (const Row *row = rows->first; row; row = row->next)
    if (row->values[INFO_KEY].integer == place + 1)
      return relation_attribute(parent, row->values[INFO_NAME].bytes);
  return nullptr;
}

static Link *add_link(Schema *schema, size_t room) {
  Link link = {.child = ARENA_NEW(&schema->arena, Attribute *, room),
               .parent = ARENA_NEW(&schema->arena, Attribute *, room)};
  g_array_append_val(schema->links, link);
  return &g_array_index(schema->links, Link, schema->links->len - 1);
}

static void extend_link(Link *link, Attribute *child, Attribute *parent) {
  link->child[link->width] = child;
  link->parent[link->width++] = parent;
}

static bool read_links(const Reader *reader, const Relation *relation) {
  const Rows *rows = pragma(reader, "foreign_key_list", relation->name);
  Link *link = nullptr;
  for (const Row *row = rows->first; row; row = row->next) {
    const Value *key = row->values;
    if (!link || !key[KEY_PLACE].integer)
      link = add_link(reader->schema, rows->count);
    Relation *table = schema_relation(reader->schema, key[KEY_PARENT].bytes);
    Attribute *child = relation_attribute(relation, key[KEY_FROM].bytes);
    Attribute *parent =
        !table ? nullptr
        : key[KEY_TO].type == SQLITE_NULL
            ? primary_key_part(reader, table, key[KEY_PLACE].integer)
            : relation_attribute(table, key[KEY_TO].bytes);
    if (!child || !parent)
      return trouble_invalid(
          reader->trouble,
          "%s: the foreign key on %s.%s needs a stored column, and a table %s "
          "with the key that it names",
          reader->problem->schema.source, relation->name,
          key[KEY_FROM].bytes.data, key[KEY_PARENT].bytes.data);
    extend_link(link, child, parent);
  }
  return true;
}

static Attribute *named(const Schema *schema, const char *table,
                        const char *column) {
  return relation_attribute(schema_relation(schema, text_of(table)),
                            text_of(column));
}

static void take_advice(Schema *schema, const Advice *advice) {
  Attribute *attribute = named(schema, advice->table, advice->column);
  attribute->step = advice->step ? advice->step : attribute->step;
  attribute->is_consecutive |= advice->is_consecutive;
  if (!advice->parent_table)
    return;
  Link *link = add_link(schema, 1);
  link->null_needs_parent = advice->null_needs_parent;
  extend_link(link, attribute,
              named(schema, advice->parent_table, advice->parent_column));
}

// A foreign key holds copies of its parent's cells.
static void align_links(Schema *schema) {
  LINK_EACH(link, schema) {
    for (size_t i = 0; i < link->width; i++) {
      Domain *child = &link->child[i]->domain;
      if (child->kind != link->parent[i]->domain.kind)
        *child = link->parent[i]->domain;
      attribute_pair(link->child[i], link->parent[i]);
    }
  }
}

bool schema_read(Schema *schema, Database *database, const Problem *problem,
                 Trouble *trouble) {
  *schema = (Schema){.dialect = problem->dialect,
                     .links = g_array_new(false, false, sizeof(Link)),
                     .texts = g_string_chunk_new(1024),
                     .numbers = g_array_new(false, false, sizeof(Cell)),
                     .words = g_array_new(false, false, sizeof(Cell)),
                     .most_rows = USUAL_MOST_ROWS};
  Reader reader = {schema, database, problem, trouble};
  const Rows *tables = database_rows(
      database, &schema->arena,
      text_of("SELECT name FROM sqlite_master WHERE type = 'table' "
              "AND name NOT GLOB 'sqlite_*'"));
  schema->relations = ARENA_NEW(&schema->arena, Relation, tables->count);
  for (const Row *row = tables->first; row; row = row->next) {
    Relation *relation = &schema->relations[schema->relation_count];
    *relation = (Relation){.name = row->values[0].bytes.data,
                           .index = schema->relation_count++};
    read_columns(&reader, relation);
    read_indexes(&reader, relation);
  }
  SCHEMA_EACH(relation, schema) {
    if (!read_links(&reader, relation))
      return false;
  }
  for (guint i = 0; i < problem->advice->len; i++)
    take_advice(schema, &g_array_index(problem->advice, Advice, i));
  align_links(schema);
  return true;
}

void schema_clear(Schema *schema) {
  if (!schema->links)
    return;
  SCHEMA_EACH(relation, schema) {
    RELATION_EACH(attribute, relation) {
      g_clear_pointer(&attribute->choices, g_array_unref);
      g_array_unref(attribute->constants);
      g_ptr_array_unref(attribute->peers);
    }
    g_free(relation->attributes);
  }
  g_array_unref(schema->links);
  g_array_unref(schema->numbers);
  g_array_unref(schema->words);
  g_string_chunk_free(schema->texts);
  arena_free(&schema->arena);
}

Relation *schema_relation(const Schema *schema, Text name) {
  SCHEMA_EACH(relation, schema) {
    if (name_is(name, relation->name))
      return relation;
  }
  return nullptr;
}

Attribute *relation_attribute(const Relation *relation, Text name) {
  if (relation && name.size)
    RELATION_EACH(attribute, relation) {
      if (name_is(name, attribute->name))
        return attribute;
    }
  return nullptr;
}

void schema_use(Schema *schema, Relation *relation) {
  if (!relation || relation->is_used)
    return;
  relation->is_used = true;
  LINK_EACH(link, schema) {
    if (link->child[0]->relation == relation)
      schema_use(schema, link->parent[0]->relation);
  }
}

Cell schema_text(Schema *schema, const char *text) {
  return (Cell){.text = g_string_chunk_insert_const(schema->texts, text)};
}

void attribute_pair(Attribute *a, Attribute *b) {
  if (a == b || a->domain.kind != b->domain.kind ||
      g_ptr_array_find(a->peers, b, nullptr))
    return;
  g_ptr_array_add(a->peers, b);
  g_ptr_array_add(b->peers, a);
}

static Cell fit_choices(const GArray *choices, Cell cell) {
  for (guint i = 0; i < choices->len; i++)
    if (cell_equal(&g_array_index(choices, Cell, i), &cell))
      return cell;
  guint hash = cell.text ? g_str_hash(cell.text)
                         : (guint)fmodl(fabsl(cell.number), UINT_MAX);
  return choices->len ? g_array_index(choices, Cell, hash % choices->len)
                      : (Cell){.is_null = true};
}

static Cell fit_text(Schema *schema, size_t longest, Cell cell) {
  if (strlen(cell.text) <= longest)
    return cell;
  g_autofree char *valid = g_utf8_make_valid(cell.text, -1);
  if ((size_t)g_utf8_strlen(valid, -1) > longest)
    *g_utf8_offset_to_pointer(valid, (glong)longest) = '\0';
  return schema_text(schema, valid);
}

Cell attribute_fit(Schema *schema, const Attribute *attribute, Cell cell) {
  static const long double POWERS[] = {1, 10, 1e2, 1e3, 1e4, 1e5, 1e6};
  const Domain *domain = &attribute->domain;
  if (cell.is_null)
    return cell;
  if (attribute->choices)
    return fit_choices(attribute->choices, cell);
  if (domain->kind == KIND_TEXT)
    return cell.text ? fit_text(schema, domain->longest, cell)
                     : schema_text(schema, "");
  if (domain->least > domain->most)
    return (Cell){.is_null = true};
  long double number = CLAMP(cell.number, domain->least, domain->most);
  long double units = POWERS[domain->scale];
  return (Cell){.number = roundl(number * units) / units};
}
