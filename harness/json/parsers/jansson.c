// Jansson, taking any value as the root and NUL in strings.

#include <crawlfuzz_json.h>
#include <jansson.h>
#include <stdlib.h>

static void emit(json_t *value, CrawlfuzzJsonSink *sink) {
  const char *key;
  size_t size, index;
  json_t *child;
  switch (json_typeof(value)) {
  case JSON_OBJECT:
    sink->object(sink);
    json_object_keylen_foreach(value, key, size, child) {
      sink->key(sink, key, size);
      emit(child, sink);
    }
    sink->end(sink);
    break;
  case JSON_ARRAY:
    sink->array(sink);
    json_array_foreach(value, index, child) { emit(child, sink); }
    sink->end(sink);
    break;
  case JSON_STRING:
    sink->string(sink, json_string_value(value), json_string_length(value));
    break;
  case JSON_INTEGER:
    sink->int64(sink, json_integer_value(value));
    break;
  case JSON_REAL:
    sink->real(sink, json_real_value(value));
    break;
  case JSON_TRUE:
  case JSON_FALSE:
    sink->boolean(sink, json_is_true(value));
    break;
  case JSON_NULL:
    sink->null(sink);
    break;
  }
}

static const char *parse(void *self, const char *text, size_t size,
                         CrawlfuzzJsonSink *sink) {
  json_error_t *error = self;
  json_t *root =
      json_loadb(text, size, JSON_DECODE_ANY | JSON_ALLOW_NUL, error);
  if (!root)
    return error->text;
  emit(root, sink);
  json_decref(root);
  return nullptr;
}

static void *new_error(void) { return malloc(sizeof(json_error_t)); }

const CrawlfuzzJsonParser crawlfuzz_json_parser = {"jansson", JANSSON_VERSION,
                                                   parse, new_error, free};
