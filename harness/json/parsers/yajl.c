// yajl, with its default options.

#include <crawlfuzz_json.h>
#include <stdio.h>
#include <stdlib.h>
#include <yajl/yajl_parse.h>

enum { MESSAGE_SIZE = 128 };

// Passes an event on, and tells yajl to continue.
#define FORWARD(event, ...)                                                    \
  (((CrawlfuzzJsonSink *)sink)->event(__VA_ARGS__), true)

static int on_null(void *sink) { return FORWARD(null, sink); }
static int on_array(void *sink) { return FORWARD(array, sink); }
static int on_object(void *sink) { return FORWARD(object, sink); }
static int on_end(void *sink) { return FORWARD(end, sink); }

static int on_boolean(void *sink, int value) {
  return FORWARD(boolean, sink, value);
}

static int on_integer(void *sink, long long value) {
  return FORWARD(int64, sink, value);
}

static int on_real(void *sink, double value) {
  return FORWARD(real, sink, value);
}

static int on_string(void *sink, const unsigned char *data, size_t size) {
  return FORWARD(string, sink, (const char *)data, size);
}

static int on_key(void *sink, const unsigned char *data, size_t size) {
  return FORWARD(key, sink, (const char *)data, size);
}

static const yajl_callbacks callbacks = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_integer = on_integer,
    .yajl_double = on_real,
    .yajl_string = on_string,
    .yajl_start_map = on_object,
    .yajl_map_key = on_key,
    .yajl_end_map = on_end,
    .yajl_start_array = on_array,
    .yajl_end_array = on_end,
};

static const char *parse(void *message, const char *text, size_t size,
                         CrawlfuzzJsonSink *sink) {
  yajl_handle parser = yajl_alloc(&callbacks, nullptr, sink);
  bool failed = yajl_parse(parser, (const unsigned char *)text, size) ||
                yajl_complete_parse(parser);
  if (failed) {
    unsigned char *error = yajl_get_error(parser, false, nullptr, 0);
    snprintf(message, MESSAGE_SIZE, "%s", error);
    yajl_free_error(parser, error);
  }
  yajl_free(parser);
  return failed ? message : nullptr;
}

static void *new_message(void) { return malloc(MESSAGE_SIZE); }

const CrawlfuzzJsonParser crawlfuzz_json_parser = {"yajl", PARSER_VERSION,
                                                   parse, new_message, free};
