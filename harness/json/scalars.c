// Says how a number or string differs, and whether RFC 8259 permits that.

#include "harness/json/difference.h"

#include <float.h>
#include <math.h>

// Within this many doubles, about 12 digits are right: the fault is rounding.
enum { NEAR = 4096 };

static const JsonDifference same;

static bool is_near(double a, double b) {
  uint64_t x = json_bits(a), y = json_bits(b);
  return !isnan(b) && MAX(x, y) - MIN(x, y) <= NEAR;
}

static bool is_clamp(JsonNumber expected, JsonNumber actual) {
  uint64_t limit = (uint64_t)INT64_MAX + (expected.real < 0);
  return (actual.magnitude == limit || actual.magnitude == UINT64_MAX) &&
         expected.real / actual.real >= 1;
}

static bool fits_a_double(uint64_t integer) {
  return integer && !(integer >> __builtin_ctzll(integer) >> DBL_MANT_DIG);
}

// Beyond 53 bits, a parser may use a double or the end of its range (section
// 6), but not some other integer.
static JsonDifference compare_big_integers(const JsonItem *item,
                                           JsonNumber actual) {
  JsonNumber expected = item->number;
  Topic topic = topics_first(item->topics);
  bool same_double = expected.real == actual.real;
  if (actual.magnitude) {
    if (same_double && actual.magnitude == expected.magnitude)
      return same;
    return (JsonDifference){
        is_clamp(expected, actual) ? VERB_CLAMPS : VERB_CHANGES, topic, item};
  }
  if (same_double && fits_a_double(expected.magnitude))
    return same;
  return (JsonDifference){
      is_near(expected.real, actual.real) ? VERB_APPROXIMATES : VERB_CHANGES,
      topic, item};
}

static JsonDifference compare_numbers(const JsonItem *item, JsonNumber held) {
  Topic topic = topics_first(item->topics);
  if (topic == TOPIC_WIDE_INTEGER || topic == TOPIC_HUGE_INTEGER)
    return compare_big_integers(item, held);

  double expected = item->number.real, actual = held.real;
  if (json_bits(expected) == json_bits(actual))
    return same;
  bool near = is_near(expected, actual);
  if (topic == TOPIC_UNDERFLOW)
    near |= fabs(actual) < DBL_MIN;
  if (near && (item->topics & OPEN_TOPICS))
    return (JsonDifference){VERB_APPROXIMATES, topic, item};
  if (expected == actual)
    return (JsonDifference){VERB_UNSIGNS, TOPIC_NEGATIVE_ZERO, item};
  if (near)
    return (JsonDifference){VERB_MISROUNDS, TOPIC_REAL, item};
  return (JsonDifference){VERB_CHANGES, topic, item};
}

// The topic is that of the first character that is not in its place.
static JsonDifference compare_strings(const JsonReading *reading,
                                      const JsonItem *item,
                                      CrawlfuzzText actual) {
  // Such a string has no right value (section 8.2).
  if (item->topics & TOPIC_BIT(TOPIC_LONE_SURROGATE))
    return (JsonDifference){VERB_ACCEPTS, TOPIC_LONE_SURROGATE, item};

  JsonCursor cursor = json_characters(reading->text, item);
  JsonCharacter character = {.topic = TOPIC_STRING};
  while (cursor.at < cursor.end) {
    json_read_character(&cursor, item->kind, &character);
    if (actual.size < character.size ||
        memcmp(actual.data, character.bytes, character.size))
      break;
    actual.data += character.size;
    actual.size -= character.size;
  }
  return (JsonDifference){VERB_CHANGES, character.topic, item};
}

JsonDifference json_compare_scalars(const JsonReading *reading,
                                    const JsonItem *expected,
                                    const JsonView *view,
                                    const JsonItem *actual) {
  if (json_same_scalar(&reading->view, expected, view, actual))
    return same;
  return expected->kind == JSON_IS_NUMBER
             ? compare_numbers(expected, actual->number)
             : compare_strings(reading, expected, json_text(view, actual));
}
