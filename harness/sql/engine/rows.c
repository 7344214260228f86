#include "harness/sql/engine/rows.h"

#include <inttypes.h>
#include <math.h>
#include <xxhash.h>

static Value value_read(const Engine *engine, sqlite3_value *source) {
  Value value = {.type = engine->value_type(source)};
  if (value.type == SQLITE_INTEGER) {
    value.integer = engine->value_int64(source);
  } else if (value.type == SQLITE_FLOAT) {
    value.real = engine->value_double(source);
  } else if (value.type != SQLITE_NULL) {
    value.bytes.data = value.type == SQLITE_TEXT
                           ? (const char *)engine->value_text(source)
                           : engine->value_blob(source);
    value.bytes.size = (size_t)engine->value_bytes(source);
  }
  return value;
}

static inline uint64_t hash(const Value *value, uint64_t seed) {
  seed += (uint64_t)value->type;
  if (value->type == SQLITE_FLOAT)
    return XXH3_64bits_withSeed(&value->real, sizeof value->real, seed);
  if (value->bytes.size)
    return XXH3_64bits_withSeed(value->bytes.data, value->bytes.size, ~seed);
  return XXH3_64bits_withSeed(&value->integer, sizeof value->integer, seed);
}

uint64_t value_hash(const Engine *engine, sqlite3_value *source,
                    uint64_t seed) {
  Value value = value_read(engine, source);
  return hash(&value, seed);
}

RowHash row_hash(const Engine *engine, sqlite3_stmt *statement) {
  RowHash row = {};
  for (int i = 0, width = engine->column_count(statement); i < width; i++) {
    Value value = value_read(engine, engine->column_value(statement, i));
    bool is_whole = value.type == SQLITE_FLOAT && fabs(value.real) < 0x1p63 &&
                    value.real == trunc(value.real);
    if (is_whole)
      value = (Value){.type = SQLITE_INTEGER, .integer = (int64_t)value.real};
    row.values = hash(&value, row.values);
    row.reals = row.reals * 3 + is_whole;
  }
  row.reals *= row.values | 1;
  return row;
}

Rows *rows_new(Arena *arena) {
  Rows *rows = ARENA_NEW(arena, Rows, 1);
  rows->arena = arena;
  return rows;
}

void rows_append(Rows *rows, const Engine *engine, sqlite3_stmt *statement) {
  rows->width = (size_t)engine->column_count(statement);
  Row *row = arena_take(rows->arena, sizeof(Row) + rows->width * sizeof(Value));
  row->next = nullptr;
  for (size_t i = 0; i < rows->width; i++) {
    Value value = value_read(engine, engine->column_value(statement, (int)i));
    value.bytes = arena_copy(rows->arena, value.bytes.data, value.bytes.size);
    row->values[i] = value;
  }
  *(rows->last ? &rows->last->next : &rows->first) = row;
  rows->last = row;
  rows->count++;
}

static uint64_t loose_hash(Value value, uint64_t seed) {
  if (value.type == SQLITE_INTEGER)
    value = (Value){.type = SQLITE_FLOAT, .real = (double)value.integer};
  value.real += 0.0; // makes -0.0 into 0.0
  if (value.type != SQLITE_TEXT)
    return hash(&value, seed);
  g_autofree char *folded = g_strchomp(g_ascii_strdown(value.bytes.data, -1));
  value.bytes = text_of(folded);
  return hash(&value, seed);
}

static uint64_t rough_hash(Value value, uint64_t seed) {
  if (value.type == SQLITE_TEXT && strchr(value.bytes.data, '.')) {
    char *end;
    double real = g_ascii_strtod(value.bytes.data, &end);
    if (!*end)
      value = (Value){.type = SQLITE_FLOAT, .real = real};
  }
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  if (value.type == SQLITE_FLOAT)
    value.real = g_ascii_strtod(
        g_ascii_formatd(digits, sizeof digits, "%.12g", value.real + 0.0),
        nullptr);
  return hash(&value, seed);
}

static uint64_t bag_hash(const Rows *rows,
                         uint64_t (*hash_of)(Value, uint64_t)) {
  uint64_t sum = 0;
  for (const Row *row = rows->first; row; row = row->next) {
    uint64_t seed = 0;
    for (size_t i = 0; i < rows->width; i++)
      seed = hash_of(row->values[i], seed);
    sum += seed;
  }
  return sum;
}

uint64_t rows_loose_hash(const Rows *rows) {
  return bag_hash(rows, loose_hash);
}
uint64_t rows_rough_hash(const Rows *rows) {
  return bag_hash(rows, rough_hash);
}

static void spell_real(GString *out, double real) {
  if (isinf(real)) {
    g_string_append(out, real < 0 ? "-9e999" : "9e999");
    return;
  }
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(digits, sizeof digits, "%.15g", real);
  if (g_ascii_strtod(digits, nullptr) != real)
    g_ascii_dtostr(digits, sizeof digits, real);
  g_string_append(out, digits);
  if (!strpbrk(digits, ".e"))
    g_string_append(out, ".0");
}

static void spell_blob(GString *out, Text bytes) {
  g_string_append(out, "x'");
  for (size_t i = 0; i < bytes.size; i++)
    g_string_append_printf(out, "%02x", (uint8_t)bytes.data[i]);
  g_string_append_c(out, '\'');
}

static void spell_text(GString *out, Text bytes) {
  g_string_append_c(out, '\'');
  for (size_t i = 0; i < bytes.size; i++) {
    char byte = bytes.data[i];
    if (g_ascii_iscntrl(byte))
      g_string_append_printf(out, "'||char(%d)||'", byte);
    else if (byte == '\'')
      g_string_append(out, "''");
    else
      g_string_append_c(out, byte);
  }
  g_string_append_c(out, '\'');
}

void value_spell(GString *out, const Value *value) {
  switch (value->type) {
  case SQLITE_INTEGER:
    g_string_append_printf(out, "%" PRId64, value->integer);
    break;
  case SQLITE_FLOAT:
    spell_real(out, value->real);
    break;
  case SQLITE_TEXT:
    spell_text(out, value->bytes);
    break;
  case SQLITE_BLOB:
    spell_blob(out, value->bytes);
    break;
  default:
    g_string_append(out, "NULL");
  }
}

Text rows_spell(const Rows *rows, const char *separator, size_t limit) {
  g_autoptr(GString) out = g_string_new(nullptr);
  const Row *row = rows->first;
  for (size_t shown = 0; row && shown < limit; row = row->next, shown++) {
    g_string_append(out, shown ? separator : "");
    for (size_t i = 0; i < rows->width; i++) {
      g_string_append(out, i ? ", " : "(");
      value_spell(out, &row->values[i]);
    }
    g_string_append_c(out, ')');
  }
  if (row)
    g_string_append_printf(out, "%sand %zu more", separator,
                           rows->count - limit);
  return rows->count ? arena_copy(rows->arena, out->str, out->len)
                     : text_of("no rows");
}
