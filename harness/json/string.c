// string = '"' *( unescaped / "\" ( one of "\/bfnrt / "u" 4HEXDIG ) ) '"'

#include "harness/json/token.h"

static bool is_high_surrogate(uint32_t code) { return code >> 10 == 0x36; }
static bool is_low_surrogate(uint32_t code) { return code >> 10 == 0x37; }

static bool is_noncharacter(uint32_t code) {
  return (code & 0xFFFE) == 0xFFFE || (code >= 0xFDD0 && code <= 0xFDEF);
}

static Topic found(JsonCharacter *character, uint32_t code, Topic topic) {
  character->topic = is_noncharacter(code) ? TOPIC_NONCHARACTER : topic;
  character->size = (size_t)g_unichar_to_utf8(code, character->bytes);
  return TOPIC_NONE;
}

// GLib's decoder cannot tell the two flaws apart, and parsers do.
static Topic read_utf8(JsonCursor *cursor, JsonCharacter *character) {
  static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
  uint32_t code = (unsigned char)*cursor->at;
  if (code < 0xC0 || code >= 0xF8)
    return TOPIC_BROKEN_UTF8;
  int size = code < 0xE0 ? 2 : code < 0xF0 ? 3 : 4;
  if (cursor->end - cursor->at < size)
    return TOPIC_BROKEN_UTF8;
  code &= 0x7FU >> size;
  for (int i = 1; i < size; i++) {
    if ((cursor->at[i] & 0xC0) != 0x80)
      return TOPIC_BROKEN_UTF8;
    code = code << 6 | (cursor->at[i] & 0x3F);
  }
  if (code < smallest[size] || !g_unichar_validate(code))
    return TOPIC_FORBIDDEN_UTF8;
  cursor->at += size;
  return found(character, code, TOPIC_NON_ASCII);
}

static bool take_code_unit(JsonCursor *cursor, uint32_t *code) {
  if (!json_take(cursor, '\\') || !json_take(cursor, 'u'))
    return false;
  *code = 0;
  for (int i = 0; i < 4; i++) {
    if (!g_ascii_isxdigit(json_peek(cursor)))
      return false;
    *code = *code << 4 | (uint32_t)g_ascii_xdigit_value(*cursor->at++);
  }
  return true;
}

static Topic read_unicode_escape(JsonCursor *cursor, JsonKind within,
                                 JsonCharacter *character) {
  uint32_t code, low;
  if (!take_code_unit(cursor, &code))
    return TOPIC_BAD_HEX;
  JsonCursor ahead = *cursor;
  if (is_high_surrogate(code) && take_code_unit(&ahead, &low) &&
      is_low_surrogate(low)) {
    *cursor = ahead;
    code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
    return found(character, code, TOPIC_SURROGATE_PAIR);
  }
  if (is_high_surrogate(code) || is_low_surrogate(code))
    return found(character, code, TOPIC_LONE_SURROGATE);
  Topic nul = within == JSON_IS_KEY ? TOPIC_NUL_IN_KEY : TOPIC_NUL_IN_STRING;
  return found(character, code, code ? TOPIC_UNICODE_ESCAPE : nul);
}

static Topic read_escape(JsonCursor *cursor, JsonKind within,
                         JsonCharacter *character) {
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  if (cursor->end - cursor->at < 2)
    return TOPIC_TRUNCATED;
  if (cursor->at[1] == 'u')
    return read_unicode_escape(cursor, within, character);
  const char *letter = memchr(letters, cursor->at[1], sizeof letters - 1);
  if (!letter)
    return TOPIC_BAD_ESCAPE;
  cursor->at += 2;
  return found(character, (uint32_t)meanings[letter - letters],
               TOPIC_SHORT_ESCAPE);
}

Topic json_read_character(JsonCursor *cursor, JsonKind within,
                          JsonCharacter *character) {
  int byte = json_peek(cursor);
  if (byte < ' ')
    return byte < 0 ? TOPIC_TRUNCATED : TOPIC_RAW_CONTROL;
  if (byte == '\\')
    return read_escape(cursor, within, character);
  if (byte >= 0x80)
    return read_utf8(cursor, character);
  cursor->at++;
  return found(character, (uint32_t)byte, TOPIC_STRING);
}

static void copy_plain_run(JsonCursor *cursor, GString *strings) {
  const char *at = cursor->at;
  while (at < cursor->end && (signed char)*at >= ' ' && *at != '"' &&
         *at != '\\')
    at++;
  if (at > cursor->at)
    g_string_append_len(strings, cursor->at, at - cursor->at);
  cursor->at = at;
}

Topic json_read_string(JsonCursor *cursor, JsonItem *item, GString *strings) {
  const char *start = cursor->at++;
  item->string.offset = strings->len;
  item->topics = TOPIC_BIT(TOPIC_STRING);
  while (copy_plain_run(cursor, strings), !json_take(cursor, '"')) {
    JsonCharacter character;
    Topic flaw = json_read_character(cursor, item->kind, &character);
    if (flaw)
      return flaw;
    item->topics |= TOPIC_BIT(character.topic);
    for (size_t i = 0; i < character.size; i++)
      g_string_append_c(strings, character.bytes[i]);
  }
  item->string.size = strings->len - item->string.offset;
  if (cursor->at - start >= JSON_LONG_STRING)
    item->topics |= TOPIC_BIT(TOPIC_LONG_STRING);
  return TOPIC_NONE;
}
