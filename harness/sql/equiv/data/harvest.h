// Reads from bound trees which values are worth trying in which columns.

#ifndef HARNESS_SQL_EQUIV_DATA_HARVEST_H
#define HARNESS_SQL_EQUIV_DATA_HARVEST_H

#include "harness/sql/equiv/data/lineage.h"
#include "harness/sql/equiv/data/schema.h"

// Gives each column the constants and columns that it is compared with. With
// `uses_tables`, the search will fill the tables that the statement reads.
void harvest_statement(Schema *schema, Lineage *lineage, const Sql *statement,
                       bool uses_tables);
// Narrows a table's domains by the plain parts of its CHECK constraints.
void harvest_checks(Schema *schema, const Sql *create_table);

// The stored column that a COLUMN names, or NULL.
Attribute *harvest_attribute(const Schema *schema, const Sql *column);
// The value of a literal, with its sign, as a cell of that kind.
bool harvest_literal(Schema *schema, Kind kind, const Sql *node, Cell *cell);

#endif
