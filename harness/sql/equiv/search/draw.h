// Random cells, rows and databases, drawn mostly from what the queries compare.

#ifndef HARNESS_SQL_EQUIV_SEARCH_DRAW_H
#define HARNESS_SQL_EQUIV_SEARCH_DRAW_H

#include "grammar/random.h"
#include "harness/sql/equiv/data/data.h"
#include "harness/sql/equiv/lab/nearness.h"

typedef struct {
  Random random;
  Schema *schema;
  // The style of one candidate, so that its cells lean the same way.
  uint32_t null_odds;
  uint32_t spread;       // how many plain values there are
  uint32_t copy_share;   // in 16ths: of cells that repeat another
  uint32_t wanted_share; // in 16ths: of cells that take a constant
} Drawer;

static inline uint32_t draw_below(Drawer *drawer, size_t bound) {
  return random_below(&drawer->random, (uint32_t)bound);
}
static inline bool draw_one_in(Drawer *drawer, uint32_t odds) {
  return random_one_in(&drawer->random, odds);
}
// `cells` must not be empty.
static inline Cell draw_among(Drawer *drawer, const GArray *cells) {
  return g_array_index(cells, Cell, draw_below(drawer, cells->len));
}

void draw_style(Drawer *drawer);
// For a row that the table has. It avoids repeats in a unique column.
Cell draw_cell(Drawer *drawer, const Data *data, const Attribute *attribute,
               uint32_t row);
// A value just beside this one.
Cell draw_neighbour(Drawer *drawer, const Attribute *attribute, Cell cell);
uint32_t draw_row(Drawer *drawer, Data *data, const Relation *relation);
// Gives orphans their parents, and puts sequences in order.
void draw_repairs(Drawer *drawer, Data *data);
// Replaces the data, with up to about `most_rows` in each table.
void draw_data(Drawer *drawer, Data *data, uint32_t most_rows);

// Changes the data a little. `samples` are comparisons that it came near.
void vary_data(Drawer *drawer, Data *data, const Samples *samples);

// The `rank`th plainest value: 1, 2, 3 or 'a', 'b', 'c'.
Cell plain_cell(Schema *schema, const Attribute *attribute, uint32_t rank);

#endif
