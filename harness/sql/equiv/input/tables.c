// Polygon's and VeriEQL's schemas as CREATE statements.

#include "harness/sql/equiv/data/cell.h"
#include "harness/sql/equiv/input/draft.h"

enum { MOST_COLUMNS = 2000 }; // as in SQLite

static const char *member(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

static bool lacks(SchemaDraft *draft, const char *what) {
  return trouble_invalid(draft->trouble, "%s needs %s", draft->place, what);
}

static const char *quoted(SchemaDraft *draft, const char *name) {
  return dialect_quote(draft->problem->dialect, &draft->problem->arena, name);
}

const char *draft_string(SchemaDraft *draft, const char *text) {
  return text_quoted(&draft->problem->arena, "'", text).data;
}

static bool is_enum(const char *type) {
  return !g_ascii_strncasecmp(type, "enum,", strlen("enum,"));
}

DraftColumn *draft_column(const DraftTable *table, const char *name) {
  DraftColumn *column = table && name ? table->columns : nullptr;
  while (column && g_ascii_strcasecmp(column->name, name))
    column = column->next;
  return column;
}

static DraftTable *add_table(SchemaDraft *draft, const char *name) {
  DraftTable **end = &draft->tables;
  while (*end)
    end = &(*end)->next;
  *end = ARENA_NEW(&draft->problem->arena, DraftTable, 1);
  **end = (DraftTable){.name = draft_format(draft, "%s", name),
                       .quoted = quoted(draft, name),
                       .constraints = g_string_new(nullptr)};
  return *end;
}

// A repeated name stands for the first column that has it.
static DraftColumn *add_column(SchemaDraft *draft, DraftTable *table,
                               const char *name, const char *type) {
  DraftColumn **end = &table->columns;
  while (*end && g_ascii_strcasecmp((*end)->name, name))
    end = &(*end)->next;
  if (!*end) {
    *end = ARENA_NEW(&draft->problem->arena, DraftColumn, 1);
    **end = (DraftColumn){.table = table,
                          .name = draft_format(draft, "%s", name),
                          .quoted = quoted(draft, name)};
  }
  if (!(*end)->type)
    (*end)->type = type;
  return *end;
}

void draft_add_key(DraftColumn *const *columns, bool forbids_null) {
  DraftTable *table = columns[0]->table;
  g_autoptr(GString) names = g_string_new("(");
  for (DraftColumn *const *column = columns; *column; column++) {
    g_string_append_printf(names, "%s%s", (*column)->quoted,
                           column[1] ? ", " : ")");
    (*column)->is_required |= forbids_null;
  }
  g_autofree char *primary = g_strconcat(", PRIMARY KEY ", names->str, nullptr);
  if (strstr(table->constraints->str, primary))
    return;
  if (forbids_null && !table->has_primary_key)
    g_string_append(table->constraints, primary);
  else
    g_string_append_printf(table->constraints, ", UNIQUE %s", names->str);
  table->has_primary_key |= forbids_null;
}

void draft_add_reference(SchemaDraft *draft, DraftColumn *child,
                         const DraftColumn *parent) {
  if (child->type && domain_of_type(child->type).kind == KIND_UNKNOWN &&
      !is_enum(child->type))
    child->type = parent->type;
  Advice advice = {child->table->name, child->name, parent->table->name,
                   parent->name, .null_needs_parent = draft->is_verieql};
  g_array_append_val(draft->problem->advice, advice);
}

// Polygon ---------------------------------------------------------------------

static bool read_columns(SchemaDraft *draft, DraftTable *table,
                         const json_t *entry, const char *list) {
  const json_t *columns = json_object_get(entry, list);
  if ((columns && !json_is_array(columns)) ||
      json_array_size(columns) > MOST_COLUMNS)
    return lacks(draft, draft_format(draft, "a list of at most %d as \"%s\"",
                                     MOST_COLUMNS, list));
  bool is_foreign = g_str_equal(list, "FKeys");
  for (size_t i = 0; i < json_array_size(columns); i++) {
    const json_t *column = json_array_get(columns, i);
    const char *name = member(column, is_foreign ? "FName" : "Name");
    const char *type = member(column, "Type");
    if (!name || (!type && !is_foreign))
      return lacks(draft, is_foreign ? "\"FName\" in each foreign key"
                                     : "\"Name\" and \"Type\" in each column");
    add_column(draft, table, name, type);
  }
  return true;
}

static bool read_table(SchemaDraft *draft, const json_t *entry) {
  const char *name = member(entry, "TableName");
  if (!name)
    return lacks(draft, "\"TableName\"");
  DraftTable *table = add_table(draft, name);
  if (!read_columns(draft, table, entry, "PKeys"))
    return false;
  g_autoptr(GPtrArray) key = g_ptr_array_new_null_terminated(1, nullptr, true);
  for (DraftColumn *column = table->columns; column; column = column->next)
    g_ptr_array_add(key, column);
  if (key->len)
    draft_add_key((DraftColumn **)key->pdata, true);
  return read_columns(draft, table, entry, "FKeys") &&
         read_columns(draft, table, entry, "Others");
}

static DraftColumn *parent_of(const SchemaDraft *draft, const json_t *key) {
  const json_t *number = json_object_get(key, "PTable");
  gint64 index = json_integer_value(number);
  if (!json_is_integer(number) &&
      !(json_is_string(number) &&
        g_ascii_string_to_signed(json_string_value(number), 10, 0, G_MAXINT,
                                 &index, nullptr)))
    return nullptr;
  DraftTable *table = draft->tables;
  while (table && index--)
    table = table->next;
  return draft_column(table, member(key, "PName"));
}

// A parent may be a foreign key too, so its type can take several rounds.
static bool read_references(SchemaDraft *draft, const json_t *schema,
                            bool is_first_round, bool *has_progress) {
  size_t index = 0;
  for (DraftTable *table = draft->tables; table; table = table->next) {
    const json_t *keys =
        json_object_get(json_array_get(schema, index++), "FKeys");
    for (size_t i = 0; i < json_array_size(keys); i++) {
      const json_t *key = json_array_get(keys, i);
      DraftColumn *child = draft_column(table, member(key, "FName"));
      const DraftColumn *parent = parent_of(draft, key);
      if (!parent)
        return trouble_invalid(draft->trouble,
                               "%s: \"PTable\" and \"PName\" of the foreign "
                               "key %s.%s name no column",
                               draft->problem->source, table->name,
                               child->name);
      if (is_first_round)
        draft_add_reference(draft, child, parent);
      *has_progress |= !child->type && parent->type;
      child->type = child->type ? child->type : parent->type;
    }
  }
  return true;
}

static bool read_polygon(SchemaDraft *draft, const json_t *schema) {
  for (size_t i = 0; i < json_array_size(schema); i++) {
    draft->place =
        draft_format(draft, "%s: table %zu", draft->problem->source, i + 1);
    if (!read_table(draft, json_array_get(schema, i)))
      return false;
  }
  for (bool is_first = true, has_progress = true; has_progress;
       is_first = false) {
    has_progress = false;
    if (!read_references(draft, schema, is_first, &has_progress))
      return false;
  }
  return true;
}

// VeriEQL ---------------------------------------------------------------------

static bool read_verieql(SchemaDraft *draft, const json_t *schema) {
  const char *name, *column;
  json_t *columns, *type;
  draft->is_verieql = true;
  json_object_foreach((json_t *)schema, name, columns) {
    DraftTable *table = add_table(draft, name);
    draft->place =
        draft_format(draft, "%s: table %s", draft->problem->source, name);
    if (!json_is_object(columns) || json_object_size(columns) > MOST_COLUMNS)
      return lacks(draft, "an object of columns and their types");
    json_object_foreach(columns, column, type) {
      if (!json_is_string(type) && !json_is_null(type))
        return lacks(draft, "a string or null as each column's type");
      add_column(draft, table, column, json_string_value(type));
    }
  }
  return true;
}

bool draft_read_schema(SchemaDraft *draft, const json_t *schema) {
  if (json_is_array(json_object_get(schema, "Tables")))
    schema = json_object_get(schema, "Tables");
  draft->place = draft->problem->source;
  if (json_is_array(schema))
    return read_polygon(draft, schema);
  return json_is_object(schema) ? read_verieql(draft, schema)
                                : lacks(draft, "a \"schema\"");
}

// As SQL ----------------------------------------------------------------------

static void write_enum(SchemaDraft *draft, const DraftColumn *column) {
  g_auto(GStrv) values = g_strsplit(strchr(column->type, ',') + 1, ",", -1);
  GString *out = column->table->constraints;
  g_string_append_printf(out, ", CHECK (%s IN (", column->quoted);
  for (char **value = values; *value; value++)
    g_string_append_printf(out, "%s%s", value == values ? "" : ", ",
                           draft_string(draft, *value));
  g_string_append(out, "))");
}

// A type that both SQLite and MySQL read, or NULL.
static const char *sql_type(SchemaDraft *draft, const DraftColumn *column) {
  bool is_mysql = draft->problem->dialect == DIALECT_MYSQL;
  const char *type = column->type ? column->type : "int";
  const char *text = is_mysql ? "VARCHAR(255)" : "TEXT";
  if (is_enum(type)) {
    write_enum(draft, column);
    return text;
  }
  Domain domain = domain_of_type(type);
  const char *size = strchr(type, '(');
  if (size && strspn(size, "(0123456789, )") != strlen(size))
    return nullptr;
  switch (domain.kind) {
  case KIND_UNKNOWN:
    return nullptr;
  case KIND_TEXT:
    return size ? draft_format(draft, "VARCHAR(%zu)", domain.longest) : text;
  case KIND_DATE:
    return "DATE";
  case KIND_DATETIME:
    return "DATETIME";
  case KIND_TIME:
    return "TIME";
  case KIND_NUMBER:
    break;
  }
  if (strcasestr(type, "dec") || strcasestr(type, "num"))
    return size       ? draft_format(draft, "DECIMAL%s", size)
           : is_mysql ? "DECIMAL(12,2)"
                      : "NUMERIC";
  if (domain.scale || strcasestr(type, "floa") || strcasestr(type, "doub"))
    return is_mysql ? "DOUBLE" : "REAL";
  if (domain.most == 1)
    return "BOOLEAN";
  if (domain.least != INT64_MIN && domain.least != -domain.most - 1)
    return nullptr;
  if (domain.most < INT64_MAX)
    return domain.most == INT8_MAX ? "TINYINT" : "SMALLINT";
  if (strcasestr(type, "big"))
    return "BIGINT";
  if (draft->is_verieql && !is_mysql)
    g_string_append_printf(column->table->constraints,
                           ", CHECK (%s BETWEEN %d AND %d)", column->quoted,
                           INT32_MIN, INT32_MAX);
  return "INT";
}

static bool write_table(SchemaDraft *draft, const DraftTable *table,
                        GString *out) {
  if (!table->columns)
    return trouble_invalid(draft->trouble, "%s: table %s has no columns",
                           draft->problem->source, table->name);
  g_string_append_printf(out, "CREATE TABLE %s (", table->quoted);
  for (const DraftColumn *column = table->columns; column;
       column = column->next) {
    const char *type = sql_type(draft, column);
    if (!type)
      return trouble_unsupported(draft->trouble, "%s: the type \"%s\" of %s.%s",
                                 draft->problem->source, column->type,
                                 table->name, column->name);
    g_string_append_printf(out, "%s %s%s%s", column->quoted, type,
                           column->is_required ? " NOT NULL" : "",
                           column->next ? ", " : "");
  }
  g_string_append_printf(out, "%s);\n", table->constraints->str);
  return true;
}

bool draft_write_schema(SchemaDraft *draft) {
  g_autoptr(GString) out = g_string_new(nullptr);
  for (const DraftTable *table = draft->tables; table; table = table->next)
    if (!write_table(draft, table, out))
      return false;
  Problem *problem = draft->problem;
  problem->schema = problem_passage(
      problem, draft_format(draft, "%s: schema", problem->source),
      text_in(out));
  return true;
}

void draft_release(SchemaDraft *draft) {
  for (DraftTable *table = draft->tables; table; table = table->next)
    g_string_free(table->constraints, true);
}
