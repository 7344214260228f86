// A candidate database: rows of cells for each table of a schema.

#ifndef HARNESS_SQL_EQUIV_DATA_DATA_H
#define HARNESS_SQL_EQUIV_DATA_DATA_H

#include "harness/sql/equiv/data/schema.h"

typedef struct {
  Schema *schema;
  GArray *tables[]; // by relation; an element is a row
} Data;

Data *data_new(Schema *schema);
Data *data_copy(const Data *data);
void data_assign(Data *data, const Data *other);
void data_free(Data *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Data, data_free)

static inline uint32_t data_count(const Data *data, const Relation *relation) {
  return data->tables[relation->index]->len;
}
// It moves when the table grows.
static inline Cell *data_row(const Data *data, const Relation *relation,
                             size_t row) {
  return (Cell *)data->tables[relation->index]->data + row * relation->width;
}
static inline Cell *data_cell(const Data *data, const Attribute *attribute,
                              size_t row) {
  return data_row(data, attribute->relation, row) + attribute->position;
}
size_t data_size(const Data *data); // in rows

// The table that has this row of the whole data. `row` becomes its own number.
const Relation *data_locate(const Data *data, uint32_t *row);

void data_clear(Data *data);
// Adds a row of NULLs, and returns its number.
uint32_t data_add_row(Data *data, const Relation *relation);
void data_remove_row(Data *data, const Relation *relation, uint32_t row);
void data_assign_table(Data *data, const Data *other, const Relation *relation);
bool data_same_table(const Data *a, const Data *b, const Relation *relation);
// Whether a row other than `except` has this cell.
bool data_holds(const Data *data, const Attribute *attribute, const Cell *cell,
                uint32_t except);
// Replaces a value in the attribute, and in those that it is compared with.
void data_rename(Data *data, const Attribute *attribute, Cell from, Cell to);

// Whether a row of the link's child lacks its parent.
bool data_is_orphan(const Data *data, const Link *link, uint32_t row);
void data_drop_orphans(Data *data);

#endif
