// Puts a difference into words for people.

#ifndef HARNESS_JSON_DESCRIBE_H
#define HARNESS_JSON_DESCRIBE_H

#include "harness/json/difference.h"

typedef struct {
  size_t line, column; // from 1; columns count characters
} JsonPosition;

JsonPosition json_position(CrawlfuzzText text, size_t offset);

// These append to `out`. A key stands for its object, and long values are cut.

// "yajl accepts text after the document"
void json_describe_kind(const JsonParser *parser, JsonDifference difference,
                        GString *out);
// The JSON Pointer (RFC 6901) of one of the reference's items.
void json_describe_pointer(const JsonReading *reading, const JsonItem *item,
                           GString *out);
void json_describe_expected(const JsonReading *reading, const JsonItem *item,
                            GString *out);
// The parser's error, or what it has in the item's place.
void json_describe_answer(const JsonReading *reading, const JsonItem *item,
                          const JsonAnswer *answer, GString *out);
// In double quotes, as ASCII: \u for characters and \x for stray bytes.
void json_describe_text(CrawlfuzzText text, GString *out);

#endif
