// Small changes to a candidate database.

#include "harness/sql/equiv/search/draw.h"

#include <math.h>

enum { PICKING_TRIES = 12 };

// A change to the data, starting from one of its cells.
typedef struct {
  Drawer *drawer;
  Data *data;
  const Samples *samples;
  const Relation *relation;
  const Attribute *attribute;
  uint32_t row;
} Change;

static Cell *cell_of(const Change *change) {
  return data_cell(change->data, change->attribute, change->row);
}

static Cell fresh_cell(const Change *change, const Attribute *attribute,
                       uint32_t row) {
  return draw_cell(change->drawer, change->data, attribute, row);
}

// Its copies follow it half the time, which keeps the joins as they were.
static void set_cell(const Change *change, Cell cell) {
  Cell *own = cell_of(change);
  if (!own->is_null && !cell.is_null && draw_one_in(change->drawer, 2))
    data_rename(change->data, change->attribute, *own, cell);
  else
    *own = attribute_fit(change->data->schema, change->attribute, cell);
}

static void redraw_cell(Change *change) {
  set_cell(change, fresh_cell(change, change->attribute, change->row));
}

static void nudge_cell(Change *change) {
  set_cell(change,
           draw_neighbour(change->drawer, change->attribute, *cell_of(change)));
}

static void clear_cell(Change *change) {
  if (!change->attribute->is_required)
    *cell_of(change) = (Cell){.is_null = true};
}

static void remove_row(Change *change) {
  data_remove_row(change->data, change->relation, change->row);
  data_drop_orphans(change->data);
}

static void add_row(Change *change) {
  Schema *schema = change->data->schema;
  const Relation *relation =
      &schema->relations[draw_below(change->drawer, schema->relation_count)];
  relation = relation->is_used ? relation : change->relation;
  if (data_count(change->data, relation) < schema->most_rows)
    draw_row(change->drawer, change->data, relation);
}

static const Attribute *pick_key_part(const Change *change) {
  const Attribute *part = nullptr;
  uint32_t count = 0;
  RELATION_EACH(attribute, change->relation) {
    if (attribute->is_in_key && !attribute->is_unique &&
        draw_one_in(change->drawer, ++count))
      part = attribute;
  }
  return part;
}

// The copies differ where keys make them, and perhaps in the chosen column.
static void add_copies(Change *change, uint32_t copies) {
  Data *data = change->data;
  const Attribute *key_part = pick_key_part(change);
  bool varies = draw_one_in(change->drawer, 2), is_run = copies > 1;
  while (copies-- &&
         data_count(data, change->relation) < data->schema->most_rows) {
    uint32_t row = data_add_row(data, change->relation);
    RELATION_EACH(attribute, change->relation) {
      Cell cell = *data_cell(data, attribute, change->row);
      if (attribute->is_unique || attribute == key_part ||
          (varies && attribute == change->attribute))
        cell = is_run ? plain_cell(data->schema, attribute, row)
                      : fresh_cell(change, attribute, row);
      *data_cell(data, attribute, row) = cell;
    }
  }
}

static void copy_row(Change *change) { add_copies(change, 1); }

static const Sample *pick_sample(const Change *change) {
  uint32_t count = MIN(change->samples->offered, MOST_SAMPLES);
  return count ? &change->samples->items[draw_below(change->drawer, count)]
               : nullptr;
}

// As many as a count fell short by, if there is one.
static void copy_rows(Change *change) {
  const Sample *sample = pick_sample(change);
  size_t most = change->data->schema->most_rows;
  double gap = sample && !sample->is_text
                   ? fabs(sample->numbers[0] - sample->numbers[1])
                   : 0;
  add_copies(change, gap > 1 && gap < (double)most
                         ? (uint32_t)gap + draw_below(change->drawer, 2)
                         : 2 + draw_below(change->drawer, 3));
}

// Gives a cell that held one side of a comparison the value of the other.
static void match_text(Change *change, const char *from, const char *to) {
  Schema *schema = change->data->schema;
  Kind kind = change->attribute->domain.kind;
  Cell cell = *cell_of(change), before, after;
  if (kind == KIND_TEXT) {
    g_autoptr(GString) text = g_string_new(cell.text);
    g_autofree char *valid = g_utf8_make_valid(to, -1);
    if (!*from || !g_string_replace(text, from, valid, 1))
      g_string_assign(text, valid);
    set_cell(change, schema_text(schema, text->str));
  } else if (cell_read(kind, from, &before) && cell_read(kind, to, &after)) {
    cell.number += after.number - before.number;
    set_cell(change, cell);
  }
}

// Moves a cell by as much as a comparison missed by, guessing its coefficient.
static void close_gap(Change *change) {
  Drawer *drawer = change->drawer;
  const Sample *sample = pick_sample(change);
  uint32_t side = draw_below(drawer, 2);
  if (!sample || cell_of(change)->is_null)
    return;
  if (sample->is_text) {
    match_text(change, sample->texts[side], sample->texts[!side]);
    return;
  }
  long double gap = sample->numbers[side] - sample->numbers[!side];
  if (drawer->schema->numbers->len && draw_one_in(drawer, 4)) {
    long double factor = draw_among(drawer, drawer->schema->numbers).number;
    gap = factor != 0 && draw_one_in(drawer, 2) ? gap / factor : gap * factor;
  }
  Cell cell = *cell_of(change);
  cell.number += gap;
  if (!cell.text)
    set_cell(change, draw_one_in(drawer, 4)
                         ? draw_neighbour(drawer, change->attribute, cell)
                         : cell);
}

static void (*const CHANGES[])(Change *) = {
    redraw_cell, redraw_cell, redraw_cell, redraw_cell, nudge_cell, nudge_cell,
    clear_cell,  close_gap,   close_gap,   close_gap,   close_gap,  remove_row,
    remove_row,  add_row,     copy_row,    copy_row,    copy_row,   copy_rows,
};

// Prefers the columns that something reads.
static bool pick_cell(Change *change) {
  size_t size = data_size(change->data);
  for (int tries = 0; size && tries < PICKING_TRIES; tries++) {
    change->row = draw_below(change->drawer, size);
    const Relation *relation = data_locate(change->data, &change->row);
    change->relation = relation;
    change->attribute =
        &relation->attributes[draw_below(change->drawer, relation->width)];
    if (change->attribute->is_read)
      break;
  }
  return size;
}

void vary_data(Drawer *drawer, Data *data, const Samples *samples) {
  Change change = {.drawer = drawer, .data = data, .samples = samples};
  do {
    if (pick_cell(&change))
      CHANGES[draw_below(drawer, G_N_ELEMENTS(CHANGES))](&change);
    else
      draw_data(drawer, data, 1);
  } while (draw_one_in(drawer, 2));
  draw_repairs(drawer, data);
}
