// json-c, strict and validating UTF-8.

#include <crawlfuzz_json.h>
#include <json-c/json.h>
#include <stdlib.h>
#include <string.h>

static void emit(json_object *value, CrawlfuzzJsonSink *sink) {
  json_object_iter member;
  switch (json_object_get_type(value)) {
  case json_type_object:
    sink->object(sink);
    json_object_object_foreachC(value, member) {
      sink->key(sink, member.key, strlen(member.key));
      emit(member.val, sink);
    }
    sink->end(sink);
    break;
  case json_type_array:
    sink->array(sink);
    for (size_t i = 0; i < json_object_array_length(value); i++)
      emit(json_object_array_get_idx(value, i), sink);
    sink->end(sink);
    break;
  case json_type_string:
    sink->string(sink, json_object_get_string(value),
                 (size_t)json_object_get_string_len(value));
    break;
  case json_type_int:
    if (json_object_get_int64(value) < 0)
      sink->int64(sink, json_object_get_int64(value));
    else
      sink->uint64(sink, json_object_get_uint64(value));
    break;
  case json_type_double:
    sink->real(sink, json_object_get_double(value));
    break;
  case json_type_boolean:
    sink->boolean(sink, json_object_get_boolean(value));
    break;
  case json_type_null:
    sink->null(sink);
    break;
  }
}

static const char *parse(void *, const char *text, size_t size,
                         CrawlfuzzJsonSink *sink) {
  // A reset would leave a pending surrogate for the next document.
  json_tokener *tokener = json_tokener_new();
  json_tokener_set_flags(tokener,
                         JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
  json_object *root = json_tokener_parse_ex(tokener, text, (int)size);
  bool all_read = json_tokener_get_parse_end(tokener) == size;
  // Only a NUL tells it that a number or literal at the root has ended.
  if (json_tokener_get_error(tokener) == json_tokener_continue)
    root = json_tokener_parse_ex(tokener, "", 1);
  enum json_tokener_error error = json_tokener_get_error(tokener);
  json_tokener_free(tokener);

  if (!error)
    emit(root, sink);
  json_object_put(root);
  if (error)
    return json_tokener_error_desc(error);
  return all_read ? nullptr : "stopped before the end";
}

const CrawlfuzzJsonParser crawlfuzz_json_parser = {
    .name = "json-c", .version = JSON_C_VERSION, .parse = parse};
