#include "harness/json/parser.h"
#include "harness/core/files.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/mman.h>

// A mutant or probe may be a little longer than its document.
enum { STAGE_SIZE = 2 * JSON_MAX_SIZE, GUARD_SIZE = 1 << 16 };

static const CrawlfuzzJsonParser *load_adapter(const char *file,
                                               CrawlfuzzError *error) {
  void *library = files_load_library(file, error);
  if (!library)
    return nullptr;
  const CrawlfuzzJsonParser *adapter = dlsym(library, "crawlfuzz_json_parser");
  if (adapter && adapter->name && adapter->version && adapter->parse)
    return adapter;
  crawlfuzz_fail(error,
                 "%s is not a JSON adapter: it must define "
                 "crawlfuzz_json_parser with a name, a version and a parse "
                 "function, as crawlfuzz_json.h shows",
                 file);
  return nullptr;
}

JsonParser *json_parser_open(const char *file, CrawlfuzzError *error) {
  const CrawlfuzzJsonParser *adapter = load_adapter(file, error);
  if (!adapter)
    return nullptr;
  char *stage = mmap(nullptr, STAGE_SIZE + GUARD_SIZE, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (stage == MAP_FAILED ||
      mprotect(stage + STAGE_SIZE, GUARD_SIZE, PROT_NONE)) {
    crawlfuzz_fail(error, "no memory for %s: %s", file, g_strerror(errno));
    return nullptr;
  }
  JsonParser *parser = g_new(JsonParser, 1);
  *parser = (JsonParser){.name = g_strdup(adapter->name),
                         .adapter = adapter,
                         .self = adapter->open ? adapter->open() : nullptr,
                         .stage = stage,
                         .answer.view = json_view_new(g_string_new("")),
                         .probe.view = json_view_new(g_string_new("")),
                         .message = g_string_new("")};
  return parser;
}

static void free_answer(JsonAnswer *answer) {
  g_string_free(answer->view.strings, true);
  json_view_free(&answer->view);
}

void json_parser_close(JsonParser *parser) {
  if (parser->adapter->close)
    parser->adapter->close(parser->self);
  munmap(parser->stage, STAGE_SIZE + GUARD_SIZE);
  free_answer(&parser->answer);
  free_answer(&parser->probe);
  g_string_free(parser->message, true);
  g_free(parser->name);
  g_free(parser);
}

static char *stage_for(const JsonParser *parser, size_t size) {
  return parser->stage + STAGE_SIZE - size;
}

static void parse_stage(JsonParser *parser, size_t size, JsonAnswer *answer) {
  json_view_clear(&answer->view);
  answer->view.strings->len = 0;
  answer->error = parser->adapter->parse(parser->self, stage_for(parser, size),
                                         size, &answer->view.sink);
}

void json_parser_read(JsonParser *parser, CrawlfuzzText text) {
  memcpy(stage_for(parser, text.size), text.data, text.size);
  parse_stage(parser, text.size, &parser->answer);
}

bool json_parser_probe(JsonParser *parser, const char *before,
                       CrawlfuzzText text, const char *after) {
  JsonAnswer *answer = &parser->answer;
  if (answer->error)
    answer->error = g_string_assign(parser->message, answer->error)->str;

  size_t size = strlen(before) + text.size + strlen(after);
  char *at = mempcpy(stage_for(parser, size), before, strlen(before));
  mempcpy(mempcpy(at, text.data, text.size), after, strlen(after));
  parse_stage(parser, size, &parser->probe);
  return !parser->probe.error;
}
