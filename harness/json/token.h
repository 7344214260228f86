// Reads the numbers and the characters of strings exactly as RFC 8259 has them.

#ifndef HARNESS_JSON_TOKEN_H
#define HARNESS_JSON_TOKEN_H

#include "harness/json/view.h"

// Where a parser's limits may begin. Refusing less is a finding.
enum {
  JSON_LONG_NUMBER = 32,   // characters
  JSON_LONG_STRING = 1024, // bytes
  JSON_DEEP_NESTING = 16,
  JSON_LARGE_DOCUMENT = 1 << 16,
};

typedef struct {
  const char *at, *end;
} JsonCursor;

// The next byte, or -1.
static inline int json_peek(const JsonCursor *cursor) {
  return cursor->at < cursor->end ? (unsigned char)*cursor->at : -1;
}

static inline bool json_take(JsonCursor *cursor, char byte) {
  bool found = json_peek(cursor) == byte;
  cursor->at += found;
  return found;
}

static inline bool json_is_space(int byte) {
  return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

// These return the flaw that stopped them, or TOPIC_NONE.

// Sets the item's `number` and `topics`. `scratch` is left as it was.
Topic json_read_number(JsonCursor *cursor, JsonItem *item, GString *scratch);
// From the opening quote. Sets the item's `string` and `topics`.
Topic json_read_string(JsonCursor *cursor, JsonItem *item, GString *strings);

typedef struct {
  Topic topic;
  // Its UTF-8. A lone surrogate gets the three bytes of its number.
  char bytes[4];
  size_t size;
} JsonCharacter;

// One character or escape of a string or key; a surrogate pair is one.
Topic json_read_character(JsonCursor *cursor, JsonKind within,
                          JsonCharacter *character);

// What stands between the quotes of a string or key of the reference's.
static inline JsonCursor json_characters(CrawlfuzzText document,
                                         const JsonItem *item) {
  return (JsonCursor){document.data + item->begin + 1,
                      document.data + item->end - 1};
}

#endif
