// What a reader made of a document: its values and keys, in pre-order.

#ifndef HARNESS_JSON_VIEW_H
#define HARNESS_JSON_VIEW_H

#include "crawlfuzz.h"
#include "crawlfuzz_json.h"
#include "harness/json/topic.h"

#include <glib.h>

constexpr uint32_t NO_ITEM = UINT32_MAX;

typedef enum {
  JSON_IS_NULL,
  JSON_IS_FALSE,
  JSON_IS_TRUE,
  JSON_IS_NUMBER,
  JSON_IS_STRING,
  JSON_IS_KEY,
  JSON_IS_ARRAY,
  JSON_IS_OBJECT,
} JsonKind;

typedef struct {
  double real;        // the nearest double, which has the sign
  uint64_t magnitude; // of an integer held exactly; else 0
} JsonNumber;

typedef struct {
  JsonKind kind;
  // How many items it spans, itself included. While an array or object is
  // still open, this is the index of the one around it.
  uint32_t size;
  union {
    JsonNumber number;
    struct {
      size_t offset, size;
    } string; // in the view's `strings`
  };
  // Only the reference fills these in.
  uint32_t begin, end;
  Topics topics;
} JsonItem;

typedef struct {
  CrawlfuzzJsonSink sink; // appends to this view
  JsonItem *items;
  uint32_t count, capacity;
  uint32_t open;  // the innermost open array or object
  bool overended; // an `end` came with nothing open
  GString *strings;
} JsonView;

// Keeps its strings in `strings`, which the caller owns and empties.
JsonView json_view_new(GString *strings);
void json_view_free(JsonView *view);
void json_view_grow(JsonView *view);
// Whether the events made exactly one value, with keys where they belong.
bool json_view_is_whole(const JsonView *view);

static inline void json_view_clear(JsonView *view) {
  view->count = 0;
  view->open = NO_ITEM;
  view->overended = false;
}

static inline JsonItem *json_view_add(JsonView *view, JsonKind kind) {
  if (view->count == view->capacity)
    json_view_grow(view);
  JsonItem *item = &view->items[view->count++];
  item->kind = kind;
  item->size = 1;
  return item;
}

static inline JsonItem *json_view_begin(JsonView *view, JsonKind kind) {
  JsonItem *item = json_view_add(view, kind);
  item->size = view->open;
  view->open = view->count - 1;
  return item;
}

static inline JsonItem *json_view_end(JsonView *view) {
  JsonItem *item = &view->items[view->open];
  uint32_t size = view->count - view->open;
  view->open = item->size;
  item->size = size;
  return item;
}

static inline CrawlfuzzText json_text_of(const GString *string) {
  return (CrawlfuzzText){string->str, string->len};
}

static inline uint64_t json_bits(double real) {
  uint64_t bits;
  memcpy(&bits, &real, sizeof bits);
  return bits;
}

static inline bool json_has_text(const JsonItem *item) {
  return item->kind == JSON_IS_STRING || item->kind == JSON_IS_KEY;
}

static inline bool json_is_container(const JsonItem *item) {
  return item->kind >= JSON_IS_ARRAY;
}

static inline CrawlfuzzText json_text(const JsonView *view,
                                      const JsonItem *item) {
  return (CrawlfuzzText){view->strings->str + item->string.offset,
                         item->string.size};
}

#define JSON_FOR_ELEMENTS(element, array)                                      \
  for (const JsonItem *element = (array) + 1;                                  \
       (element) < (array) + (array)->size; (element) += (element)->size)

// A member's value is `key + 1`.
#define JSON_FOR_KEYS(key, object)                                             \
  for (const JsonItem *key = (object) + 1; (key) < (object) + (object)->size;  \
       (key) += 1 + (key)[1].size)

// Orders the texts of two strings or keys, shorter ones first.
static inline int json_text_order(CrawlfuzzText a, CrawlfuzzText b) {
  if (a.size != b.size)
    return a.size < b.size ? -1 : 1;
  return memcmp(a.data, b.data, a.size);
}

// Whether two items of one kind hold the same, to the bit and in the same type.
static inline bool json_same_scalar(const JsonView *a_view, const JsonItem *a,
                                    const JsonView *b_view, const JsonItem *b) {
  if (json_has_text(a))
    return !json_text_order(json_text(a_view, a), json_text(b_view, b));
  return a->kind != JSON_IS_NUMBER ||
         (json_bits(a->number.real) == json_bits(b->number.real) &&
          a->number.magnitude == b->number.magnitude);
}

// Sets `keys` to the keys of an object, sorted by text and then by position.
void json_sort_keys(const JsonView *view, const JsonItem *object,
                    GPtrArray *keys);

#endif
