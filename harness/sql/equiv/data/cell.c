#include "harness/sql/equiv/data/cell.h"

#include <math.h>
#include <time.h>

// The years 1000 to 9999.
constexpr int FIRST_DAY = -354285;
constexpr int LAST_DAY = 2932896;
enum { REAL_SCALE = 6, LONGEST_TEXT = 5000, MOST_DIGITS = 15 };

#define INTEGERS(least, most) {KIND_NUMBER, least, most, 0, 0}
#define REALS {KIND_NUMBER, -1e15, 1e15, REAL_SCALE, 0}
#define TEXTS {KIND_TEXT, 0, 0, 0, LONGEST_TEXT}
#define MOMENTS                                                                \
  {KIND_DATETIME, 1.0L * FIRST_DAY * SECONDS_A_DAY,                            \
   1.0L * LAST_DAY * SECONDS_A_DAY, 0, 0}

// The first row whose word is in the type's name counts.
static const struct {
  const char *word;
  Domain domain;
} TYPES[] = {
    {"bool", INTEGERS(0, 1)},
    {"bit", INTEGERS(0, 1)},
    {"tinyint", INTEGERS(INT8_MIN, INT8_MAX)},
    {"smallint", INTEGERS(INT16_MIN, INT16_MAX)},
    {"int", INTEGERS(INT64_MIN, INT64_MAX)},
    {"serial", INTEGERS(1, INT64_MAX)},
    {"year", INTEGERS(1901, 2155)},
    {"datetime", MOMENTS},
    {"timestamp", MOMENTS},
    {"date", {KIND_DATE, FIRST_DAY, LAST_DAY, 0, 0}},
    {"time", {KIND_TIME, 0, SECONDS_A_DAY - 1, 0, 0}},
    {"char", TEXTS},
    {"text", TEXTS},
    {"clob", TEXTS},
    {"string", TEXTS},
    {"uuid", TEXTS},
    {"json", TEXTS},
    {"dec", REALS},
    {"num", REALS},
    {"real", REALS},
    {"floa", REALS},
    {"doub", REALS},
    {"money", REALS},
};

static void apply_size(Domain *domain, const char *size) {
  char *end;
  long digits = strtol(size, &end, 10);
  long scale = *end == ',' ? strtol(end + 1, nullptr, 10) : 0;
  if (digits <= 0)
    return;
  if (domain->kind == KIND_TEXT) {
    domain->longest = (size_t)MIN(digits, LONGEST_TEXT);
  } else if (domain->scale) {
    domain->scale = (int)CLAMP(scale, 0, REAL_SCALE);
    domain->most = powl(10, CLAMP(digits - scale, 0, MOST_DIGITS)) -
                   powl(10, -domain->scale);
    domain->least = -domain->most;
  }
}

Domain domain_of_type(const char *type) {
  for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++) {
    if (!strcasestr(type, TYPES[i].word))
      continue;
    Domain domain = TYPES[i].domain;
    // The size of a FLOAT is in bits.
    if (strchr(type, '(') && (strchr(type, ',') || !strcasestr(type, "floa")))
      apply_size(&domain, strchr(type, '(') + 1);
    if (strcasestr(type, "unsigned"))
      domain.least = 0;
    return domain;
  }
  return (Domain){KIND_UNKNOWN, INT64_MIN, INT64_MAX, 0, 0};
}

// Runs of digits with one character between them.
static size_t read_fields(const char *text, int *fields, size_t most) {
  size_t count = 0;
  while (g_ascii_isspace(*text))
    text++;
  for (char *end; count < most && g_ascii_isdigit(*text); text = end + !!*end) {
    long field = strtol(text, &end, 10);
    fields[count++] = (int)MIN(field, INT16_MAX);
  }
  return count;
}

static bool read_moment(Kind kind, const char *text, long double *number) {
  int fields[] = {1970, 1, 1, 0, 0, 0};
  size_t first = kind == KIND_TIME ? 3 : 0;
  if (!read_fields(text, fields + first, G_N_ELEMENTS(fields) - first) ||
      fields[0] < 1000 || fields[0] > 9999)
    return false;
  struct tm parts = {.tm_year = fields[0] - 1900,
                     .tm_mon = fields[1] - 1,
                     .tm_mday = fields[2],
                     .tm_hour = fields[3],
                     .tm_min = fields[4],
                     .tm_sec = fields[5]};
  *number = timegm(&parts);
  if (kind == KIND_DATE)
    *number = floorl(*number / SECONDS_A_DAY);
  return true;
}

bool cell_read(Kind kind, const char *text, Cell *cell) {
  *cell = (Cell){};
  if (kind >= KIND_DATE)
    return read_moment(kind, text, &cell->number);
  char *end;
  cell->number = strtold(text, &end);
  return end != text && !*end && isfinite(cell->number);
}

static Text spell_moment(Kind kind, int64_t number, char *spelling) {
  time_t seconds = kind == KIND_DATE ? number * SECONDS_A_DAY : number;
  struct tm parts;
  gmtime_r(&seconds, &parts);
  const char *format = kind == KIND_DATE   ? "%F"
                       : kind == KIND_TIME ? "%T"
                                           : "%F %T";
  return (Text){spelling,
                strftime(spelling, CELL_SPELLING_SIZE, format, &parts)};
}

Value cell_value(const Cell *cell, Kind kind,
                 char spelling[static CELL_SPELLING_SIZE]) {
  if (cell->is_null)
    return (Value){.type = SQLITE_NULL};
  if (cell->text)
    return (Value){.type = SQLITE_TEXT, .bytes = text_of(cell->text)};
  int64_t whole = (int64_t)cell->number;
  if (kind >= KIND_DATE)
    return (Value){.type = SQLITE_TEXT,
                   .bytes = spell_moment(kind, whole, spelling)};
  if ((long double)whole == cell->number)
    return (Value){.type = SQLITE_INTEGER, .integer = whole};
  return (Value){.type = SQLITE_FLOAT, .real = (double)cell->number};
}
