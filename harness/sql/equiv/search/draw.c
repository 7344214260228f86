#include "harness/sql/equiv/search/draw.h"

#include <math.h>

constexpr int PLAIN_DAY = 18262; // 2020-01-01
enum { SHARES = 16, UNIQUE_TRIES = 3, REPAIR_ROUNDS = 4, LETTERS = 26 };

#define DRAW_FROM(drawer, ...)                                                 \
  ((const int[]){__VA_ARGS__}[draw_below(                                      \
      drawer, sizeof((int[]){__VA_ARGS__}) / sizeof(int))])

void draw_style(Drawer *drawer) {
  drawer->null_odds = (uint32_t)DRAW_FROM(drawer, 1000, 1000, 16, 8, 3);
  drawer->spread = (uint32_t)DRAW_FROM(drawer, 2, 2, 3, 4, 8);
  drawer->copy_share = (uint32_t)DRAW_FROM(drawer, 1, 4, 8);
  drawer->wanted_share = (uint32_t)DRAW_FROM(drawer, 4, 10, 15);
}

Cell plain_cell(Schema *schema, const Attribute *attribute, uint32_t rank) {
  const Domain *domain = &attribute->domain;
  const GArray *choices = attribute->choices;
  if (choices && choices->len)
    return g_array_index(choices, Cell, rank % choices->len);
  if (domain->kind == KIND_TEXT) {
    char word[8] = "", *end = word;
    for (rank++; rank; rank = (rank - 1) / LETTERS)
      *end++ = (char)('a' + (rank - 1) % LETTERS);
    return attribute_fit(schema, attribute, schema_text(schema, word));
  }
  long double unit = domain->kind == KIND_DATETIME ? SECONDS_A_DAY : 1;
  long double first = kind_is_calendar(domain->kind) ? PLAIN_DAY * unit : 1;
  first = CLAMP(first, domain->least, domain->most);
  long double number = first + rank * unit;
  if (number > domain->most)
    number = domain->most - rank * unit;
  return attribute_fit(schema, attribute, (Cell){.number = number});
}

static long double draw_sign(Drawer *drawer) {
  return draw_one_in(drawer, 2) ? 1 : -1;
}

static long double draw_magnitude(Drawer *drawer) {
  const GArray *numbers = drawer->schema->numbers;
  if (numbers->len && draw_one_in(drawer, 2))
    return draw_among(drawer, numbers).number + DRAW_FROM(drawer, 0, 0, 1, -1);
  return draw_below(drawer, (size_t)DRAW_FROM(drawer, 4, 12, 40, 400, 20000));
}

static long double draw_step(Drawer *drawer, const Domain *domain) {
  if (domain->scale && draw_one_in(drawer, 2))
    return draw_one_in(drawer, 2)
               ? 0.5
               : powl(10, -1.0L - draw_below(drawer, (size_t)domain->scale));
  long double step = draw_one_in(drawer, 4) ? draw_magnitude(drawer) : 1;
  if (domain->kind == KIND_DATETIME || domain->kind == KIND_TIME)
    step *= DRAW_FROM(drawer, 1, 60, 3600, SECONDS_A_DAY);
  return step;
}

static Cell neighbour_text(Drawer *drawer, const char *text) {
  g_autoptr(GString) out = g_string_new(text);
  bool is_ascii = g_str_is_ascii(text) && *text;
  char *letter = out->str + draw_below(drawer, out->len);
  switch (draw_below(drawer, is_ascii ? 6 : 2)) {
  case 0:
    g_string_append_c(out, (char)DRAW_FROM(drawer, 'a', 'z', ' ', '0'));
    break;
  case 1:
    g_string_prepend_c(out, (char)DRAW_FROM(drawer, 'a', 'z', ' '));
    break;
  case 2:
    g_string_erase(out, letter - out->str, 1);
    break;
  case 3:
    *letter = (char)('a' + draw_below(drawer, LETTERS));
    break;
  default:
    *letter = g_ascii_isupper(*letter) ? g_ascii_tolower(*letter)
                                       : g_ascii_toupper(*letter);
  }
  return schema_text(drawer->schema, out->str);
}

Cell draw_neighbour(Drawer *drawer, const Attribute *attribute, Cell cell) {
  if (cell.text)
    cell = neighbour_text(drawer, cell.text);
  else
    cell.number += draw_sign(drawer) * draw_step(drawer, &attribute->domain);
  return attribute_fit(drawer->schema, attribute, cell);
}

// Appends a match of a LIKE or GLOB pattern.
static void append_match(Drawer *drawer, GString *out, const char *pattern) {
  for (const char *at = pattern; *at; at++) {
    const char *close = *at == '[' && at[1] ? strchr(at + 2, ']') : nullptr;
    if (close && g_ascii_isalnum(at[1]))
      g_string_append_c(out, at[1]);
    else if (close || *at == '_' || *at == '?' ||
             (strchr("%*", *at) && draw_one_in(drawer, 4)))
      g_string_append_c(out, (char)DRAW_FROM(drawer, 'a', 'x', '1'));
    else if (!strchr("%*", *at))
      g_string_append_c(out, *at);
    at = close ? close : at;
  }
}

// Makes the text after `seam` share its start with the end of what is before.
static void overlap(GString *out, size_t seam) {
  for (size_t size = MIN(seam, out->len - seam); size; size--)
    if (!memcmp(out->str + seam - size, out->str + seam, size)) {
      g_string_erase(out, (gssize)seam, (gssize)size);
      return;
    }
}

// Text made of the attribute's constants, read as patterns too.
static Cell draw_text(Drawer *drawer, const Attribute *attribute) {
  const GArray *words = attribute->constants->len && !draw_one_in(drawer, 4)
                            ? attribute->constants
                            : drawer->schema->words;
  g_autoptr(GString) out = g_string_new(nullptr);
  if (!words->len || draw_one_in(drawer, 6)) {
    long double length = draw_one_in(drawer, 3) ? 0 : draw_magnitude(drawer);
    while (out->len < MIN(length, 300))
      g_string_append_c(out, (char)('a' + draw_below(drawer, drawer->spread)));
  } else {
    for (int parts = DRAW_FROM(drawer, 1, 1, 1, 2, 2, 3, 4); parts; parts--) {
      size_t seam = out->len;
      append_match(drawer, out, draw_among(drawer, words).text);
      if (draw_one_in(drawer, 2))
        overlap(out, seam);
    }
  }
  return attribute_fit(drawer->schema, attribute,
                       schema_text(drawer->schema, out->str));
}

static Cell draw_constant(Drawer *drawer, const Attribute *attribute) {
  Cell cell = draw_among(drawer, attribute->constants);
  if (cell.text && strpbrk(cell.text, "%_*?[") && !draw_one_in(drawer, 4))
    return draw_text(drawer, attribute);
  return draw_one_in(drawer, cell.text ? 10 : 2)
             ? draw_neighbour(drawer, attribute, cell)
             : attribute_fit(drawer->schema, attribute, cell);
}

static Cell draw_odd(Drawer *drawer, const Attribute *attribute) {
  const Domain *domain = &attribute->domain;
  if (domain->kind == KIND_TEXT)
    return draw_text(drawer, attribute);
  Cell cell = {.number = draw_one_in(drawer, 4) ? 0 : draw_magnitude(drawer)};
  if (draw_one_in(drawer, 4))
    cell.number = -cell.number;
  if (domain->kind == KIND_DATETIME)
    cell.number *= SECONDS_A_DAY;
  if (domain->kind > KIND_TEXT || cell.number < domain->least)
    cell.number += plain_cell(drawer->schema, attribute, 0).number;
  return draw_one_in(drawer, 2)
             ? draw_neighbour(drawer, attribute, cell)
             : attribute_fit(drawer->schema, attribute, cell);
}

static Cell draw_copy(Drawer *drawer, const Data *data,
                      const Attribute *attribute) {
  const GPtrArray *peers = attribute->peers;
  const Attribute *source =
      peers->len && (attribute->is_unique || !draw_one_in(drawer, 3))
          ? peers->pdata[draw_below(drawer, peers->len)]
          : attribute;
  uint32_t count = data_count(data, source->relation);
  if (!count)
    return (Cell){.is_null = true};
  Cell cell = *data_cell(data, source, draw_below(drawer, count));
  return !cell.is_null && !cell.text && draw_one_in(drawer, 6)
             ? draw_neighbour(drawer, attribute, cell)
             : attribute_fit(drawer->schema, attribute, cell);
}

static Cell draw_any(Drawer *drawer, const Data *data,
                     const Attribute *attribute) {
  if (!attribute->is_required && draw_one_in(drawer, drawer->null_odds))
    return (Cell){.is_null = true};
  if (attribute->constants->len &&
      draw_below(drawer, SHARES) < drawer->wanted_share)
    return draw_constant(drawer, attribute);
  if (draw_below(drawer, SHARES) < drawer->copy_share) {
    Cell copy = draw_copy(drawer, data, attribute);
    if (!copy.is_null)
      return copy;
  }
  if (attribute->choices && attribute->choices->len)
    return draw_among(drawer, attribute->choices);
  if (attribute->is_read && draw_one_in(drawer, 8))
    return draw_odd(drawer, attribute);
  return plain_cell(drawer->schema, attribute,
                    draw_below(drawer, drawer->spread));
}

Cell draw_cell(Drawer *drawer, const Data *data, const Attribute *attribute,
               uint32_t row) {
  Cell cell = draw_any(drawer, data, attribute);
  uint32_t count = data_count(data, attribute->relation);
  for (uint32_t tries = 0;
       attribute->is_unique && !cell.is_null && tries < 2 * UNIQUE_TRIES &&
       data_holds(data, attribute, &cell, row);
       tries++)
    cell = tries < UNIQUE_TRIES - 1
               ? draw_any(drawer, data, attribute)
               : plain_cell(drawer->schema, attribute,
                            draw_below(drawer, count * tries));
  return cell;
}

uint32_t draw_row(Drawer *drawer, Data *data, const Relation *relation) {
  uint32_t row = data_add_row(data, relation);
  RELATION_EACH(attribute, relation) {
    *data_cell(data, attribute, row) = draw_cell(drawer, data, attribute, row);
  }
  return row;
}

// Makes a parent for the row, or points the row at one that is there.
static void adopt(Drawer *drawer, Data *data, const Link *link, uint32_t row) {
  const Relation *parents = link->parent[0]->relation;
  uint32_t count = data_count(data, parents);
  bool adds = !count || (count < drawer->schema->most_rows &&
                         draw_one_in(drawer, count + 1));
  uint32_t parent =
      adds ? draw_row(drawer, data, parents) : draw_below(drawer, count);
  for (size_t i = 0; i < link->width; i++) {
    Cell *own = data_cell(data, link->child[i], row);
    Cell *key = data_cell(data, link->parent[i], parent);
    if (adds && !(own->is_null && link->parent[i]->is_required))
      *key = attribute_fit(drawer->schema, link->parent[i], *own);
    *own = *key;
  }
}

static void put_in_order(Data *data, const Attribute *attribute) {
  int step = attribute->step ? attribute->step : 1;
  for (uint32_t row = 1; row < data_count(data, attribute->relation); row++) {
    Cell *cell = data_cell(data, attribute, row);
    long double last = data_cell(data, attribute, row - 1)->number;
    if (attribute->is_consecutive || (cell->number - last) * step <= 0)
      *cell =
          attribute_fit(data->schema, attribute, (Cell){.number = last + step});
  }
}

void draw_repairs(Drawer *drawer, Data *data) {
  bool has_orphans = true;
  for (int round = 0; has_orphans && round < REPAIR_ROUNDS; round++) {
    has_orphans = false;
    SCHEMA_EACH(relation, drawer->schema) {
      RELATION_EACH(attribute, relation) {
        if (attribute->step || attribute->is_consecutive)
          put_in_order(data, attribute);
      }
    }
    LINK_EACH(link, drawer->schema) {
      for (uint32_t row = data_count(data, link->child[0]->relation); row--;)
        if (data_is_orphan(data, link, row)) {
          adopt(drawer, data, link, row);
          has_orphans = true;
        }
    }
  }
}

void draw_data(Drawer *drawer, Data *data, uint32_t most_rows) {
  data_clear(data);
  SCHEMA_EACH(relation, drawer->schema) {
    if (relation->is_used && !draw_one_in(drawer, 12))
      for (uint32_t rows = 1 + draw_below(drawer, most_rows); rows; rows--)
        draw_row(drawer, data, relation);
  }
  draw_repairs(drawer, data);
}
