#include "grammar/g4/chars.h"

enum {
  FIRST_SURROGATE = 0xD800,
  LAST_SURROGATE = 0xDFFF,
};

// What follows \u: four digits, or any number of them in braces.
static uint32_t decode_hex(const char **cursor) {
  bool braced = **cursor == '{';
  *cursor += braced;
  uint32_t value = 0;
  int digits = 0;
  for (; g_ascii_isxdigit(**cursor) && (braced || digits < 4); digits++) {
    value = value * 16 + (uint32_t)g_ascii_xdigit_value(*(*cursor)++);
    if (value > LAST_CODE_POINT)
      return GRAMMAR_NONE;
  }
  if (braced ? !digits || **cursor != '}' : digits < 4)
    return GRAMMAR_NONE;
  *cursor += braced;
  return value;
}

static uint32_t decode_plain(const char **cursor) {
  if ((uint8_t)**cursor < 0x80)
    return **cursor ? (uint8_t)*(*cursor)++ : GRAMMAR_NONE;
  gunichar value = g_utf8_get_char_validated(*cursor, -1);
  // Files that are not UTF-8 are mostly Latin-1.
  if (value > LAST_CODE_POINT)
    return (uint8_t)*(*cursor)++;
  *cursor = g_utf8_next_char(*cursor);
  return value;
}

uint32_t chars_decode(const char **cursor) {
  if (**cursor != '\\')
    return decode_plain(cursor);
  ++*cursor;
  uint32_t escaped = decode_plain(cursor);
  switch (escaped) {
  case 'b':
    return '\b';
  case 'f':
    return '\f';
  case 'n':
    return '\n';
  case 'r':
    return '\r';
  case 't':
    return '\t';
  case 'u':
    return decode_hex(cursor);
  default:
    return escaped;
  }
}

// Like ANTLR, this folds a range only if its ends move together.
void chars_add_range(GArray *ranges, CharRange range, bool fold) {
  g_array_append_val(ranges, range);
  if (!fold)
    return;
  CharRange lower = {g_unichar_tolower(range.first),
                     g_unichar_tolower(range.last)};
  CharRange upper = {g_unichar_toupper(range.first),
                     g_unichar_toupper(range.last)};
  if ((lower.first == range.first) == (lower.last == range.last) &&
      lower.last - lower.first == upper.last - upper.first) {
    g_array_append_val(ranges, lower);
    g_array_append_val(ranges, upper);
  }
}

static bool at_property(const char *cursor) {
  return g_str_has_prefix(cursor, "\\p{") || g_str_has_prefix(cursor, "\\P{");
}

static bool add_property(GArray *ranges, const char **cursor,
                         CrawlfuzzError *error) {
  const char *start = *cursor + strlen("\\p{");
  const char *end = strchr(start, '}');
  if (!end)
    return crawlfuzz_fail(error, "\\p{ has no closing }");
  g_autofree char *name = g_strndup(start, (size_t)(end - start));
  g_autoptr(GArray) members = g_array_new(false, false, sizeof(CharRange));
  if (!chars_add_property(members, name, error))
    return false;
  if ((*cursor)[1] == 'P')
    chars_negate(members);
  g_array_append_vals(ranges, members->data, members->len);
  *cursor = end + 1;
  return true;
}

bool chars_add_set(GArray *ranges, const char *set, bool fold,
                   CrawlfuzzError *error) {
  const char *end = set + strlen(set) - 1;
  for (const char *cursor = set + 1; cursor < end;) {
    if (at_property(cursor)) {
      if (!add_property(ranges, &cursor, error))
        return false;
      continue;
    }
    CharRange range;
    range.first = range.last = chars_decode(&cursor);
    if (*cursor == '-' && cursor + 1 < end && !at_property(cursor + 1)) {
      cursor++;
      range.last = chars_decode(&cursor);
    }
    if (range.first == GRAMMAR_NONE || range.last == GRAMMAR_NONE)
      return crawlfuzz_fail(error, "malformed escape in %s", set);
    if (range.first > range.last)
      return crawlfuzz_fail(error, "a range in %s runs backwards", set);
    chars_add_range(ranges, range, fold);
  }
  return true;
}

static int compare_ranges(const void *left, const void *right) {
  return (int)((const CharRange *)left)->first -
         (int)((const CharRange *)right)->first;
}

void chars_negate(GArray *ranges) {
  g_array_sort(ranges, compare_ranges);
  guint count = ranges->len;
  uint32_t next = 0;
  for (guint i = 0; i < count; i++) {
    CharRange range = g_array_index(ranges, CharRange, i);
    if (range.first > next)
      chars_add_range(ranges, (CharRange){next, range.first - 1}, false);
    next = MAX(next, range.last + 1);
  }
  if (next <= LAST_CODE_POINT)
    chars_add_range(ranges, (CharRange){next, LAST_CODE_POINT}, false);
  g_array_remove_range(ranges, 0, count);
}

CharSet chars_finish(Arena *arena, GArray *ranges) {
  // Negating twice sorts and joins the ranges, and drops what is added between.
  chars_negate(ranges);
  chars_add_range(ranges, (CharRange){FIRST_SURROGATE, LAST_SURROGATE}, false);
  chars_negate(ranges);
  size_t bytes = ranges->len * sizeof(CharRange);
  CharSet set = {.ranges =
                     memcpy(arena_take(arena, bytes), ranges->data, bytes),
                 .range_count = ranges->len,
                 .written = GRAMMAR_NONE};
  for (uint32_t i = 0; i < set.range_count; i++)
    set.size += set.ranges[i].last - set.ranges[i].first + 1;
  return set;
}
