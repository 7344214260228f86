// The reference reader: exactly RFC 8259, with no limit of depth or precision.

#ifndef HARNESS_JSON_REFERENCE_H
#define HARNESS_JSON_REFERENCE_H

#include "harness/json/token.h"

#define JSON_BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
  CrawlfuzzText text;
  JsonView view;   // as far as the flaw
  Topic flaw;      // the first; TOPIC_NONE in a valid document
  size_t flaw_at;  // its offset
  uint32_t flawed; // the item that it is in
  Topics topics;   // of the document and all its items, duplicate keys aside
  uint32_t depth;
} JsonReading;

// `removed` bytes at offset `at` gave way to `inserted` others.
typedef struct {
  size_t at, removed, inserted;
} JsonEdit;

// The view's strings go after those already there.
void json_read(JsonReading *reading, CrawlfuzzText text);
// The same for an edit of a valid `original`, whose untouched strings and
// numbers it does not decode again. The two views must share their `strings`.
void json_reread(JsonReading *reading, CrawlfuzzText text,
                 const JsonReading *original, JsonEdit edit);

#endif
