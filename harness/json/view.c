#include "harness/json/view.h"

static JsonView *view_of(CrawlfuzzJsonSink *sink) { return (JsonView *)sink; }

static void on_null(CrawlfuzzJsonSink *sink) {
  json_view_add(view_of(sink), JSON_IS_NULL);
}

static void on_boolean(CrawlfuzzJsonSink *sink, bool value) {
  json_view_add(view_of(sink), value ? JSON_IS_TRUE : JSON_IS_FALSE);
}

static void add_number(CrawlfuzzJsonSink *sink, JsonNumber number) {
  json_view_add(view_of(sink), JSON_IS_NUMBER)->number = number;
}

static void on_int64(CrawlfuzzJsonSink *sink, int64_t value) {
  uint64_t bits = (uint64_t)value;
  add_number(sink, (JsonNumber){(double)value, value < 0 ? -bits : bits});
}

static void on_uint64(CrawlfuzzJsonSink *sink, uint64_t value) {
  add_number(sink, (JsonNumber){(double)value, value});
}

static void on_real(CrawlfuzzJsonSink *sink, double value) {
  add_number(sink, (JsonNumber){value, 0});
}

static void add_text(JsonView *view, JsonKind kind, const char *data,
                     size_t size) {
  JsonItem *item = json_view_add(view, kind);
  item->string.offset = view->strings->len;
  item->string.size = size;
  g_string_append_len(view->strings, data, (gssize)size);
}

static void on_string(CrawlfuzzJsonSink *sink, const char *data, size_t size) {
  add_text(view_of(sink), JSON_IS_STRING, data, size);
}

static void on_key(CrawlfuzzJsonSink *sink, const char *data, size_t size) {
  add_text(view_of(sink), JSON_IS_KEY, data, size);
}

static void on_array(CrawlfuzzJsonSink *sink) {
  json_view_begin(view_of(sink), JSON_IS_ARRAY);
}

static void on_object(CrawlfuzzJsonSink *sink) {
  json_view_begin(view_of(sink), JSON_IS_OBJECT);
}

static void on_end(CrawlfuzzJsonSink *sink) {
  JsonView *view = view_of(sink);
  if (view->open == NO_ITEM)
    view->overended = true;
  else
    json_view_end(view);
}

JsonView json_view_new(GString *strings) {
  return (JsonView){.sink = {on_null, on_boolean, on_int64, on_uint64, on_real,
                             on_string, on_key, on_array, on_object, on_end},
                    .open = NO_ITEM,
                    .strings = strings};
}

void json_view_free(JsonView *view) { g_free(view->items); }

void json_view_grow(JsonView *view) {
  view->capacity = MAX(64, 2 * view->capacity);
  view->items = g_renew(JsonItem, view->items, view->capacity);
}

static bool keys_are_in_place(const JsonItem *container) {
  bool is_object = container->kind == JSON_IS_OBJECT, wants_key = is_object;
  JSON_FOR_ELEMENTS(child, container) {
    if ((child->kind == JSON_IS_KEY) != wants_key)
      return false;
    wants_key ^= is_object;
  }
  return wants_key == is_object;
}

bool json_view_is_whole(const JsonView *view) {
  if (!view->count || view->open != NO_ITEM || view->overended ||
      view->items->size != view->count || view->items->kind == JSON_IS_KEY)
    return false;
  for (uint32_t i = 0; i < view->count; i++)
    if (!keys_are_in_place(&view->items[i]))
      return false;
  return true;
}

static int key_order(const void *a, const void *b, void *view) {
  const JsonItem *const *first = a, *const *second = b;
  return json_text_order(json_text(view, *first), json_text(view, *second));
}

void json_sort_keys(const JsonView *view, const JsonItem *object,
                    GPtrArray *keys) {
  g_ptr_array_set_size(keys, 0);
  JSON_FOR_KEYS(key, object) { g_ptr_array_add(keys, (void *)key); }
  g_ptr_array_sort_with_data(keys, key_order, (void *)view); // it is stable
}
