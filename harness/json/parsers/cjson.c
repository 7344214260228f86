// cJSON, with nothing allowed after the document.

#include <cjson/cJSON.h>
#include <crawlfuzz_json.h>
#include <stdlib.h>
#include <string.h>

static void emit(const cJSON *value, CrawlfuzzJsonSink *sink) {
  if (value->string)
    sink->key(sink, value->string, strlen(value->string));
  if (cJSON_IsString(value)) {
    sink->string(sink, value->valuestring, strlen(value->valuestring));
  } else if (cJSON_IsNumber(value)) {
    sink->real(sink, value->valuedouble);
  } else if (cJSON_IsBool(value)) {
    sink->boolean(sink, cJSON_IsTrue(value));
  } else if (cJSON_IsNull(value)) {
    sink->null(sink);
  } else {
    (cJSON_IsArray(value) ? sink->array : sink->object)(sink);
    for (const cJSON *child = value->child; child; child = child->next)
      emit(child, sink);
    sink->end(sink);
  }
}

static const char *parse(void *, const char *text, size_t size,
                         CrawlfuzzJsonSink *sink) {
  // It looks for the end only in text that ends in a NUL.
  char *terminated = malloc(size + 1);
  memcpy(terminated, text, size);
  terminated[size] = '\0';
  cJSON *root = cJSON_ParseWithLengthOpts(terminated, size + 1, nullptr, true);
  free(terminated);
  if (!root)
    return "syntax error";
  emit(root, sink);
  cJSON_Delete(root);
  return nullptr;
}

const CrawlfuzzJsonParser crawlfuzz_json_parser = {
    .name = "cjson", .version = PARSER_VERSION, .parse = parse};
