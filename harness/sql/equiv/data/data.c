#include "harness/sql/equiv/data/data.h"

Data *data_new(Schema *schema) {
  Data *data =
      g_malloc(sizeof(Data) + schema->relation_count * sizeof(GArray *));
  data->schema = schema;
  SCHEMA_EACH(relation, schema) {
    data->tables[relation->index] =
        g_array_new(false, false, (guint)(relation->width * sizeof(Cell)));
  }
  return data;
}

Data *data_copy(const Data *data) {
  Data *copy = data_new(data->schema);
  data_assign(copy, data);
  return copy;
}

void data_assign(Data *data, const Data *other) {
  SCHEMA_EACH(relation, data->schema) {
    data_assign_table(data, other, relation);
  }
}

void data_free(Data *data) {
  if (data)
    SCHEMA_EACH(relation, data->schema) {
      g_array_unref(data->tables[relation->index]);
    }
  g_free(data);
}

size_t data_size(const Data *data) {
  size_t size = 0;
  SCHEMA_EACH(relation, data->schema) { size += data_count(data, relation); }
  return size;
}

const Relation *data_locate(const Data *data, uint32_t *row) {
  const Relation *relation = data->schema->relations;
  for (; *row >= data_count(data, relation); relation++)
    *row -= data_count(data, relation);
  return relation;
}

void data_clear(Data *data) {
  SCHEMA_EACH(relation, data->schema) {
    g_array_set_size(data->tables[relation->index], 0);
  }
}

uint32_t data_add_row(Data *data, const Relation *relation) {
  uint32_t row = data_count(data, relation);
  g_array_set_size(data->tables[relation->index], row + 1);
  RELATION_EACH(attribute, relation) {
    *data_cell(data, attribute, row) = (Cell){.is_null = true};
  }
  return row;
}

void data_remove_row(Data *data, const Relation *relation, uint32_t row) {
  g_array_remove_index(data->tables[relation->index], row);
}

void data_assign_table(Data *data, const Data *other,
                       const Relation *relation) {
  const GArray *rows = other->tables[relation->index];
  g_array_append_vals(g_array_set_size(data->tables[relation->index], 0),
                      rows->data, rows->len);
}

bool data_same_table(const Data *a, const Data *b, const Relation *relation) {
  uint32_t count = data_count(a, relation);
  if (count != data_count(b, relation))
    return false;
  for (size_t i = 0; i < count * relation->width; i++)
    if (!cell_equal(data_row(a, relation, 0) + i, data_row(b, relation, 0) + i))
      return false;
  return true;
}

bool data_holds(const Data *data, const Attribute *attribute, const Cell *cell,
                uint32_t except) {
  for (uint32_t row = 0; row < data_count(data, attribute->relation); row++)
    if (row != except && cell_equal(data_cell(data, attribute, row), cell))
      return true;
  return false;
}

static void rename_from(Data *data, GPtrArray *seen, const Attribute *attribute,
                        const Cell *from, const Cell *to) {
  if (g_ptr_array_find(seen, attribute, nullptr))
    return;
  g_ptr_array_add(seen, (void *)attribute);
  for (uint32_t row = 0; row < data_count(data, attribute->relation); row++) {
    Cell *cell = data_cell(data, attribute, row);
    if (cell_equal(cell, from))
      *cell = attribute_fit(data->schema, attribute, *to);
  }
  for (guint i = 0; i < attribute->peers->len; i++)
    rename_from(data, seen, attribute->peers->pdata[i], from, to);
}

void data_rename(Data *data, const Attribute *attribute, Cell from, Cell to) {
  g_autoptr(GPtrArray) seen = g_ptr_array_new();
  rename_from(data, seen, attribute, &from, &to);
}

static bool is_parent(const Data *data, const Link *link, uint32_t parent,
                      uint32_t child) {
  for (size_t i = 0; i < link->width; i++)
    if (!cell_equal(data_cell(data, link->parent[i], parent),
                    data_cell(data, link->child[i], child)))
      return false;
  return true;
}

bool data_is_orphan(const Data *data, const Link *link, uint32_t row) {
  for (size_t i = 0; i < link->width && !link->null_needs_parent; i++)
    if (data_cell(data, link->child[i], row)->is_null)
      return false;
  for (uint32_t parent = data_count(data, link->parent[0]->relation); parent--;)
    if (is_parent(data, link, parent, row))
      return false;
  return true;
}

void data_drop_orphans(Data *data) {
  for (bool dropped = true; dropped;) {
    dropped = false;
    LINK_EACH(link, data->schema) {
      const Relation *child = link->child[0]->relation;
      for (uint32_t row = data_count(data, child); row--;)
        if (data_is_orphan(data, link, row)) {
          data_remove_row(data, child, row);
          dropped = true;
        }
    }
  }
}
