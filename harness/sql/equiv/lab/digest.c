#include "harness/sql/equiv/lab/digest.h"
#include "harness/sql/equiv/data/cell.h"

#include <math.h>
#include <xxhash.h>

static uint64_t mix(uint64_t word, uint64_t seed) {
  return XXH3_64bits_withSeed(&word, sizeof word, seed);
}

// Whole numbers lie in the middle of a grid's steps, as do short decimals.
static double rounded(double real, Rounding rounding) {
  double shift = rounding.is_shifted ? 0.25 : 0.5;
  // MySQL shows a quotient with four decimals.
  if (rounding.dialect == DIALECT_MYSQL)
    return floor(real * 1e4 + shift + 1e-6) / 1e4;
  if (fabs(real) < 1e-12)
    return 0;
  int exponent;
  double fraction = frexp(real, &exponent);
  return ldexp(floor(fraction * 0x1p40 + shift), exponent - 40);
}

static uint64_t hash_real(double real, Rounding rounding, uint64_t seed) {
  if (real != floor(real))
    real = rounded(real, rounding);
  if (real == floor(real) && fabs(real) < 0x1p63)
    return mix((uint64_t)(int64_t)real, seed + SQLITE_INTEGER);
  return XXH3_64bits_withSeed(&real, sizeof real, seed + SQLITE_FLOAT);
}

static uint64_t hash_value(sqlite3_value *value, Rounding rounding,
                           uint64_t seed) {
  int type = sqlite3_value_type(value);
  if (type == SQLITE_NULL)
    return mix(0, seed + SQLITE_NULL);
  if (type == SQLITE_INTEGER)
    return mix((uint64_t)sqlite3_value_int64(value), seed + SQLITE_INTEGER);
  if (type == SQLITE_FLOAT)
    return hash_real(sqlite3_value_double(value), rounding, seed);
  const char *bytes = (const char *)sqlite3_value_text(value);
  // MySQL makes a whole column text if one of its values is.
  Cell number;
  if (rounding.dialect == DIALECT_MYSQL && bytes &&
      cell_read(KIND_NUMBER, bytes, &number))
    return hash_real((double)number.number, rounding, seed);
  return XXH3_64bits_withSeed(bytes, (size_t)sqlite3_value_bytes(value),
                              seed + (uint64_t)type);
}

void digest_add_row(Digest *digest, sqlite3_stmt *statement,
                    Rounding rounding) {
  uint64_t hash = 0;
  for (int i = 0, width = sqlite3_column_count(statement); i < width; i++)
    hash = hash_value(sqlite3_column_value(statement, i), rounding, hash);
  digest->rows++;
  digest->bag += hash;
  digest->list = mix(hash, digest->list);
}
