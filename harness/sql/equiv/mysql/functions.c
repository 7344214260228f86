// MySQL's functions that SQLite cannot spell. Most give NULL for a NULL.

#include "harness/sql/equiv/mysql/mysql.h"
#include "harness/sql/equiv/mysql/translator.h"

#include <math.h>

enum { DAYS_BEFORE_1970 = 719528, MONTHS_A_YEAR = 12, MOST_DECIMALS = 30 };

typedef sqlite3_value **Arguments;
typedef void Implementation(sqlite3_context *context, int count,
                            Arguments arguments);

static const char *text_at(Arguments arguments, int index) {
  const char *text = (const char *)sqlite3_value_text(arguments[index]);
  return text ? text : "";
}

static void give_text(sqlite3_context *context, const char *text) {
  sqlite3_result_text(context, text, -1, SQLITE_TRANSIENT);
}

// Numbers ---------------------------------------------------------------------

// MySQL computes in decimal, so a real that is all but on a step is on it.
static void cut(sqlite3_context *context, Arguments arguments, double bias) {
  int decimals = sqlite3_value_int(arguments[1]);
  if (decimals >= 0 && sqlite3_value_type(arguments[0]) == SQLITE_INTEGER) {
    sqlite3_result_value(context, arguments[0]);
    return;
  }
  double unit = pow(10, CLAMP(decimals, -MOST_DECIMALS, MOST_DECIMALS));
  double real = sqlite3_value_double(arguments[0]);
  double steps = floor(fabs(real) * unit * (1 + 1e-14) + bias);
  double result = copysign(steps / unit, real) + 0.0;
  if (decimals <= 0 && fabs(result) < 0x1p62)
    sqlite3_result_int64(context, llround(result));
  else
    sqlite3_result_double(context, result);
}

static void round_half_up(sqlite3_context *context, int, Arguments arguments) {
  cut(context, arguments, 0.5);
}

static void round_down(sqlite3_context *context, int, Arguments arguments) {
  cut(context, arguments, 0);
}

static void as_unsigned(sqlite3_context *context, int, Arguments arguments) {
  if (sqlite3_value_double(arguments[0]) < 0)
    sqlite3_result_error(context, "an unsigned value is negative", -1);
  else
    sqlite3_result_value(context, arguments[0]);
}

// Text ------------------------------------------------------------------------

static void concat(sqlite3_context *context, int count, Arguments arguments) {
  g_autoptr(GString) out = g_string_new(nullptr);
  for (int i = 0; i < count; i++)
    g_string_append(out, text_at(arguments, i));
  give_text(context, out->str);
}

// The first is the separator. It skips NULLs.
static void join(sqlite3_context *context, int count, Arguments arguments) {
  g_autoptr(GString) out = g_string_new(nullptr);
  for (int i = 1, parts = 0; i < count; i++)
    if (sqlite3_value_type(arguments[i]) != SQLITE_NULL)
      g_string_append_printf(out, "%s%s", parts++ ? text_at(arguments, 0) : "",
                             text_at(arguments, i));
  give_text(context, out->str);
}

// One value that is equal for rows that MySQL takes as equal.
static void tuple(sqlite3_context *context, int count, Arguments arguments) {
  g_autoptr(GString) out = g_string_new(nullptr);
  for (int i = 0; i < count; i++)
    g_string_append_printf(out, "%d:%s", sqlite3_value_bytes(arguments[i]),
                           text_at(arguments, i));
  give_text(context, g_string_ascii_down(out)->str);
}

// `start` counts from 1, or from -1 at the end.
static void give_part(sqlite3_context *context, const char *text, long start,
                      long size) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  long length = g_utf8_strlen(valid, -1);
  long first = start < 0 ? length + start : start - 1;
  g_autofree char *part =
      first < 0 || first > length || size < 0
          ? g_strdup("")
          : g_utf8_substring(valid, first, MIN(first + size, length));
  give_text(context, part);
}

static void substring(sqlite3_context *context, int count,
                      Arguments arguments) {
  give_part(context, text_at(arguments, 0), sqlite3_value_int(arguments[1]),
            count > 2 ? sqlite3_value_int(arguments[2]) : INT32_MAX);
}

static void right(sqlite3_context *context, int, Arguments arguments) {
  const char *text = text_at(arguments, 0);
  long size = MIN(sqlite3_value_int(arguments[1]), g_utf8_strlen(text, -1));
  give_part(context, text, -size, size);
}

// Dates -----------------------------------------------------------------------

// Also from digits alone, as in 20200131. NULL if it is no date.
static GDateTime *moment_at(Arguments arguments, int index) {
  const char *text = text_at(arguments, index);
  int at[6] = {};
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
  int count = sscanf(text,
                     strlen(text) == strspn(text, "0123456789")
                         ? "%4d%2d%2d%2d%2d%2d"
                         : "%4d%*c%2d%*c%2d%*c%2d%*c%2d%*c%2d",
                     at, at + 1, at + 2, at + 3, at + 4, at + 5);
  return count < 3
             ? nullptr
             : g_date_time_new_utc(at[0], at[1], at[2], at[3], at[4], at[5]);
}

static void give_moment(sqlite3_context *context, GDateTime *moment,
                        Kind kind) {
  if (!moment)
    return;
  char spelling[CELL_SPELLING_SIZE];
  Cell cell = {.number = g_date_time_to_unix(moment)};
  cell.number /= kind == KIND_DATE ? SECONDS_A_DAY : 1;
  give_text(context, cell_value(&cell, kind, spelling).bytes.data);
}

static void moment(sqlite3_context *context, int, Arguments arguments) {
  g_autoptr(GDateTime) read = moment_at(arguments, 0);
  give_moment(context, read, KIND_DATETIME);
}

static void strict_moment(sqlite3_context *context, int, Arguments arguments) {
  g_autoptr(GDateTime) read = moment_at(arguments, 0);
  give_moment(context, read, KIND_DATETIME);
  if (!read)
    sqlite3_result_error(context, "a date is compared with what is none", -1);
}

// A date or time as a number: 2020-01-31 is 20200131.
static void digits(sqlite3_context *context, int, Arguments arguments) {
  int64_t number = 0;
  for (const char *at = text_at(arguments, 0); *at; at++)
    if (g_ascii_isdigit(*at) && number < INT64_MAX / 100)
      number = number * 10 + (*at - '0');
  sqlite3_result_int64(context, number);
}

static void days(sqlite3_context *context, int, Arguments arguments) {
  g_autoptr(GDateTime) read = moment_at(arguments, 0);
  if (read)
    sqlite3_result_int64(context, (g_date_time_to_unix(read) +
                                   (int64_t)DAYS_BEFORE_1970 * SECONDS_A_DAY) /
                                      SECONDS_A_DAY);
}

typedef struct {
  const char *name;
  int seconds, months;
} Unit;

static Unit unit_named(const char *name) {
  static const Unit UNITS[] = {
      {"minute", 60, 0},         {"hour", 3600, 0},
      {"day", SECONDS_A_DAY, 0}, {"week", 7 * SECONDS_A_DAY, 0},
      {"month", 0, 1},           {"quarter", 0, 3},
      {"year", 0, MONTHS_A_YEAR}};
  for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++)
    if (g_str_equal(UNITS[i].name, name))
      return UNITS[i];
  return (Unit){"second", 1, 0};
}

static void shift(sqlite3_context *context, int, Arguments arguments) {
  g_autoptr(GDateTime) from = moment_at(arguments, 0);
  Unit unit = unit_named(text_at(arguments, 2));
  double amount = round(sqlite3_value_double(arguments[1]));
  if (!from || fabs(amount) * unit.months > 1e5 ||
      fabs(amount) * unit.seconds > 3e11)
    return;
  g_autoptr(GDateTime) to =
      unit.months ? g_date_time_add_months(from, (int)amount * unit.months)
                  : g_date_time_add_seconds(from, amount * unit.seconds);
  bool has_time =
      unit.seconds % SECONDS_A_DAY || strchr(text_at(arguments, 0), ':');
  give_moment(context, to, has_time ? KIND_DATETIME : KIND_DATE);
}

// Months, and beneath them the seconds into the month.
static int64_t calendar_position(GDateTime *moment, int64_t month_size) {
  int64_t months = g_date_time_get_year(moment) * MONTHS_A_YEAR +
                   g_date_time_get_month(moment);
  return months * month_size +
         g_date_time_get_day_of_month(moment) * SECONDS_A_DAY +
         (g_date_time_to_unix(moment) % SECONDS_A_DAY + SECONDS_A_DAY) %
             SECONDS_A_DAY;
}

// The whole units from one moment to another.
static void between(sqlite3_context *context, int, Arguments arguments) {
  const int64_t month_size = 64 * SECONDS_A_DAY;
  Unit unit = unit_named(text_at(arguments, 0));
  g_autoptr(GDateTime) from = moment_at(arguments, 1);
  g_autoptr(GDateTime) to = moment_at(arguments, 2);
  if (from && to)
    sqlite3_result_int64(
        context, unit.months
                     ? (calendar_position(to, month_size) -
                        calendar_position(from, month_size)) /
                           (month_size * unit.months)
                     : (g_date_time_to_unix(to) - g_date_time_to_unix(from)) /
                           unit.seconds);
}

char *mysql_glib_format(const char *format) {
  static const char MYSQL[] = "YymdHisSjMbWaT%", GLIB[] = "YymdHMSSjBbAaT%";
  g_autofree char *own = g_strdup(format);
  for (char *at = own; (at = strchr(at, '%')); at += 2) {
    const char *known = at[1] ? strchr(MYSQL, at[1]) : nullptr;
    if (!known)
      return nullptr;
    at[1] = GLIB[known - MYSQL];
  }
  return g_steal_pointer(&own);
}

static void date_format(sqlite3_context *context, int, Arguments arguments) {
  g_autoptr(GDateTime) read = moment_at(arguments, 0);
  g_autofree char *format = mysql_glib_format(text_at(arguments, 1));
  g_autofree char *text =
      read && format ? g_date_time_format(read, format) : nullptr;
  give_text(context, text);
}

// Given a count of rows, and a value.
static void only(sqlite3_context *context, int, Arguments arguments) {
  if (sqlite3_value_int64(arguments[0]) > 1)
    sqlite3_result_error(context, "a subquery gives more than one row", -1);
  else
    sqlite3_result_value(context, arguments[1]);
}

static const struct {
  const char *name;
  int count; // -1 for any
  Implementation *call;
} FUNCTIONS[] = {
    {"mysql_round", 2, round_half_up},
    {"mysql_truncate", 2, round_down},
    {"mysql_unsigned", 1, as_unsigned},
    {"mysql_concat", -1, concat},
    {"mysql_join", -1, join},
    {"mysql_tuple", -1, tuple},
    {"mysql_substring", 2, substring},
    {"mysql_substring", 3, substring},
    {"mysql_right", 2, right},
    {"mysql_moment", 1, moment},
    {"mysql_strict_moment", 1, strict_moment},
    {"mysql_digits", 1, digits},
    {"mysql_days", 1, days},
    {"mysql_shift", 3, shift},
    {"mysql_between", 3, between},
    {"mysql_date_format", 2, date_format},
    {"mysql_only", 2, only},
};

static void dispatch(sqlite3_context *context, int count, Arguments arguments) {
  Implementation *call = FUNCTIONS[(size_t)sqlite3_user_data(context)].call;
  int strict_count = call == only || call == join ? MIN(count, 1) : count;
  for (int i = 0; i < strict_count; i++)
    if (sqlite3_value_type(arguments[i]) == SQLITE_NULL)
      return;
  call(context, count, arguments);
}

void mysql_register(sqlite3 *connection) {
  for (size_t i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++)
    sqlite3_create_function(connection, FUNCTIONS[i].name, FUNCTIONS[i].count,
                            SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                            GSIZE_TO_POINTER(i), dispatch, nullptr, nullptr);
}
