// json_conformance ADAPTER.so...
//
// Checks that adapters pass on what their parsers say, with documents that no
// parser should get wrong. So a finding is the parser's fault, not the glue's.

#include "harness/json/describe.h"

#include <stdlib.h>

static const struct {
  const char *about, *text;
} cases[] = {
    {"an empty array", "[]"},
    {"an empty object", "{}"},
    {"literals", "[null,true,false]"},
    {"integers", "[0,7,-7,2147483647,-2147483648]"},
    {"integers beyond 32 bits", "[4294967296,-9007199254740991]"},
    {"fractions", "[0.5,-2.25,1e3,16777216.5]"},
    {"strings", "[\"\",\"abc\",\"12\",\"null\"]"},
    {"escapes", "[\"\\\"\\\\\\n\",\"\\u00e9\"]"},
    {"UTF-8", "{\"\xC3\xA9\":\"\xE2\x82\xAC\"}"},
    {"members", "{\"b\":1,\"a\":\"b\",\"\":null}"},
    {"nesting", "[[],[[1],{}],{\"a\":{\"b\":[2]},\"c\":3},4]"},
    {"white space", " \t[ 1 ,\r\n2 ]\n"},
    {"refusing an open array", "[1,2"},
    {"refusing an open string", "[\"abc"},
    {"refusing a wrong bracket", "{\"a\":[1}}"},
    {"refusing a stray sign", "[@]"},
    {"a document after a refusal", "{\"a\":[1]}"},
};

// Returns the first difference that RFC 8259 does not permit.
static const JsonDifference *find_fault(const GArray *found) {
  for (unsigned i = 0; i < found->len; i++) {
    const JsonDifference *difference = &g_array_index(found, JsonDifference, i);
    if (json_oracle_for(difference->verb, difference->topic) !=
        JSON_ORACLE_LIMITS)
      return difference;
  }
  return nullptr;
}

static bool passes(JsonParser *parser, const char *about, const char *text) {
  g_autoptr(GString) strings = g_string_new("");
  g_autoptr(GArray) found = g_array_new(false, false, sizeof(JsonDifference));
  JsonReading reading = {.view = json_view_new(strings)};
  json_read(&reading, (CrawlfuzzText){text, strlen(text)});

  // Said first, in case the adapter crashes.
  printf("%s: %s: ", parser->name, about);
  fflush(stdout);
  memset(parser->seen, 0, sizeof parser->seen);
  json_parser_read(parser, reading.text);
  json_compare(&(JsonComparison){&reading, parser, found, .thorough = true});

  const JsonDifference *fault = find_fault(found);
  g_autoptr(GString) verdict = g_string_new(fault ? "FAILED: " : "ok");
  if (fault) {
    json_describe_kind(parser, *fault, verdict);
    g_string_append_printf(verdict, "\n  document  %s\n  expected  ", text);
    json_describe_expected(&reading, fault->item, verdict);
    g_string_append(verdict, "\n  got       ");
    json_describe_answer(&reading, fault->item, &parser->answer, verdict);
  }
  puts(verdict->str);
  json_view_free(&reading.view);
  return !fault;
}

int main(int count, char **arguments) {
  if (count < 2 || *arguments[1] == '-') {
    bool asked = count > 1 && !strcmp(arguments[1], "--help");
    fputs("Usage: json_conformance ADAPTER.so...\n"
          "Checks adapters of JSON parsers (crawlfuzz_json.h).\n\n"
          "Example:\n  json_conformance build/json_parsers/jansson.so\n",
          asked ? stdout : stderr);
    return asked ? 0 : 2;
  }
  bool all_pass = true;
  for (int i = 1; i < count; i++) {
    CrawlfuzzError error;
    JsonParser *parser = json_parser_open(arguments[i], &error);
    if (!parser) {
      fprintf(stderr, "json_conformance: %s\n", error.message);
      return 2;
    }
    for (size_t k = 0; k < G_N_ELEMENTS(cases); k++)
      all_pass &= passes(parser, cases[k].about, cases[k].text);
    json_parser_close(parser);
  }
  return !all_pass;
}
