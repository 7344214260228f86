// What a CHECK constraint says of one column's domain. Rows that break the rest
// of it are refused by SQLite and drawn again.

#include "harness/sql/equiv/data/harvest.h"

#include <math.h>

static void raise_least(Domain *domain, long double bound, bool is_strict) {
  long double units = powl(10, domain->scale), scaled = bound * units;
  long double first =
      is_strict ? floorl(scaled + 1e-6L) + 1 : ceill(scaled - 1e-6L);
  domain->least = MAX(domain->least, first / units);
}

static void lower_most(Domain *domain, long double bound, bool is_strict) {
  Domain mirrored = {.least = -domain->most, .scale = domain->scale};
  raise_least(&mirrored, -bound, is_strict);
  domain->most = -mirrored.least;
}

// As an exact bound: a date column compares with other text by its spelling.
static bool read_bound(Schema *schema, const Attribute *attribute,
                       const Sql *node, long double *bound) {
  Cell cell;
  if (!attribute || attribute->domain.kind == KIND_TEXT ||
      !harvest_literal(schema, attribute->domain.kind, node, &cell))
    return false;
  *bound = cell.number;
  return true;
}

static void narrow_by_order(Schema *schema, const Sql *column, const Sql *limit,
                            bool is_above, bool is_strict) {
  Attribute *attribute = harvest_attribute(schema, sql_unwrapped(column));
  long double bound;
  if (read_bound(schema, attribute, limit, &bound))
    (is_above ? raise_least : lower_most)(&attribute->domain, bound, is_strict);
}

static bool is_among(const GArray *cells, const Cell *cell) {
  for (guint i = 0; i < cells->len; i++)
    if (cell_equal(&g_array_index(cells, Cell, i), cell))
      return true;
  return false;
}

static void narrow_to(Schema *schema, const Sql *column, const Sql *values) {
  Attribute *attribute = harvest_attribute(schema, sql_unwrapped(column));
  if (!attribute || !values || !values->count)
    return;
  if (attribute->domain.kind == KIND_UNKNOWN &&
      literal_is_string(sql_first(values)))
    attribute->domain = domain_of_type("text");
  g_autoptr(GArray) choices = g_array_new(false, false, sizeof(Cell));
  SQL_EACH(value, values) {
    Cell cell;
    if (!harvest_literal(schema, attribute->domain.kind, value, &cell))
      return;
    if (!attribute->choices || is_among(attribute->choices, &cell))
      g_array_append_val(choices, cell);
  }
  g_clear_pointer(&attribute->choices, g_array_unref);
  attribute->choices = g_steal_pointer(&choices);
}

static void narrow(Schema *schema, const Sql *condition) {
  const Sql *node = sql_unwrapped(condition);
  if (!sql_is_predicate(node) || sql_has_word(node, "NOT"))
    return;
  Sql *left = sql_first(node), *right = sql_last(node);
  if (node->kind == SQL_AND) {
    narrow(schema, left);
    narrow(schema, right);
  } else if (node->kind == SQL_ORDERING) {
    Text sign = node->children[1]->text;
    narrow_by_order(schema, left, right, *sign.data == '>', sign.size == 1);
    narrow_by_order(schema, right, left, *sign.data == '<', sign.size == 1);
  } else if (node->kind == SQL_BETWEEN) {
    narrow_by_order(schema, left, node->children[2], true, false);
    narrow_by_order(schema, left, right, false, false);
  } else if (node->kind == SQL_IN && right->kind == SQL_IN_LIST) {
    narrow_to(schema, left, sql_list(right));
  } else if (node->kind == SQL_EQUALITY && sql_has_word(node, "=")) {
    narrow_to(schema, left, sql_list_of(&schema->arena, right));
  }
}

void harvest_checks(Schema *schema, const Sql *create_table) {
  SQL_EACH(child, create_table) {
    if (child->kind == SQL_CHECK)
      narrow(schema, sql_operand(child));
    else
      harvest_checks(schema, child);
  }
}
