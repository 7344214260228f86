// number = ["-"] ("0" / 1-9 *DIGIT) ["." 1*DIGIT] ["e" [sign] 1*DIGIT]

#include "harness/json/token.h"

#include <float.h>
#include <math.h>
#include <stdckdint.h>

typedef struct {
  CrawlfuzzText text;
  bool negative, is_integer;
  size_t significant; // digits, from the first that is not 0 to the last
  uint64_t exponent;  // its magnitude, saturated
  uint64_t integer;   // the part before the point, saturated
  bool saturated;
} Spelling;

static bool take_digits(JsonCursor *cursor) {
  const char *start = cursor->at;
  while (g_ascii_isdigit(json_peek(cursor)))
    cursor->at++;
  return cursor->at > start;
}

// Returns whether the digits were too many, and left UINT64_MAX.
static bool saturates(const char *at, const char *end, uint64_t *value) {
  for (*value = 0; at < end; at++)
    if (ckd_mul(value, *value, 10) || ckd_add(value, *value, *at - '0')) {
      *value = UINT64_MAX;
      return true;
    }
  return false;
}

static size_t count_significant(const char *at, const char *end) {
  size_t count = 0;
  for (; at < end; at++)
    count += *at != '.' && (count || *at != '0');
  return count;
}

static Topic read_spelling(JsonCursor *cursor, Spelling *spelling) {
  spelling->text.data = cursor->at;
  spelling->negative = json_take(cursor, '-');
  const char *digits = cursor->at;
  if (!take_digits(cursor))
    return TOPIC_NO_INTEGER;
  if (*digits == '0' && cursor->at > digits + 1)
    return TOPIC_LEADING_ZERO;
  const char *point = cursor->at;
  spelling->saturated = saturates(digits, point, &spelling->integer);

  if (json_take(cursor, '.') && !take_digits(cursor))
    return TOPIC_NO_FRACTION;
  spelling->significant = count_significant(digits, cursor->at);

  if (json_take(cursor, 'e') || json_take(cursor, 'E')) {
    if (!json_take(cursor, '+'))
      json_take(cursor, '-');
    digits = cursor->at;
    if (!take_digits(cursor))
      return TOPIC_NO_EXPONENT;
    saturates(digits, cursor->at, &spelling->exponent);
  }
  spelling->is_integer = cursor->at == point;
  spelling->text.size = (size_t)(cursor->at - spelling->text.data);

  int next = json_peek(cursor);
  bool runs_on =
      g_ascii_isalpha(next) || next == '.' || next == '+' || next == '-';
  return runs_on ? TOPIC_BAD_NUMBER : TOPIC_NONE;
}

static JsonNumber value_of(const Spelling *spelling, GString *scratch) {
  if (spelling->is_integer && !spelling->saturated) {
    double real = (double)spelling->integer;
    return (JsonNumber){spelling->negative ? -real : real, spelling->integer};
  }
  // The C library rounds correctly, however many digits there are.
  size_t mark = scratch->len;
  g_string_append_len(scratch, spelling->text.data,
                      (gssize)spelling->text.size);
  double real = g_ascii_strtod(scratch->str + mark, nullptr);
  g_string_truncate(scratch, mark);
  return (JsonNumber){real, 0};
}

// One topic: the one that best excuses a parser.
static Topic topic_of(const Spelling *spelling, double real) {
  if (spelling->is_integer) {
    if (spelling->integer > (uint64_t)INT64_MAX + spelling->negative)
      return TOPIC_HUGE_INTEGER;
    if (spelling->integer >> DBL_MANT_DIG)
      return TOPIC_WIDE_INTEGER;
  }
  if (isinf(real))
    return TOPIC_OVERFLOW;
  if (spelling->significant && fabs(real) < DBL_MIN)
    return TOPIC_UNDERFLOW;
  if (spelling->significant > DBL_DECIMAL_DIG ||
      spelling->text.size >= JSON_LONG_NUMBER)
    return TOPIC_LONG_NUMBER;
  if (spelling->exponent > DBL_MAX_10_EXP)
    return TOPIC_FAR_EXPONENT;
  if (spelling->negative && !spelling->significant)
    return TOPIC_NEGATIVE_ZERO;
  return spelling->is_integer ? TOPIC_INTEGER : TOPIC_REAL;
}

Topic json_read_number(JsonCursor *cursor, JsonItem *item, GString *scratch) {
  Spelling spelling = {};
  Topic flaw = read_spelling(cursor, &spelling);
  if (flaw)
    return flaw;
  item->number = value_of(&spelling, scratch);
  item->topics = TOPIC_BIT(topic_of(&spelling, item->number.real));
  return TOPIC_NONE;
}
