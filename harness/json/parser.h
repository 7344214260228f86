// A parser under test, loaded through its adapter.

#ifndef HARNESS_JSON_PARSER_H
#define HARNESS_JSON_PARSER_H

#include "harness/json/view.h"

enum {
  JSON_MAX_SIZE = 16 << 20,
  // Parsers and adapters may recurse, so they are given nothing deeper.
  JSON_MAX_DEPTH = 5000,
};

typedef struct {
  JsonView view;
  const char *error; // NULL if it accepted the text
} JsonAnswer;

typedef struct {
  char *name;
  const CrawlfuzzJsonParser *adapter;
  void *self;
  char *stage; // where its input goes, before a page that cannot be read

  JsonAnswer answer;       // on the document
  JsonAnswer probe;        // on a piece of it
  GString *message;        // keeps the answer's error through the probes
  Topics seen[VERB_COUNT]; // the kinds of difference found in this run
} JsonParser;

JsonParser *json_parser_open(const char *file, CrawlfuzzError *error);
void json_parser_close(JsonParser *parser);

// Sets `answer`.
void json_parser_read(JsonParser *parser, CrawlfuzzText text);
// Sets `probe`, for the three texts joined. Returns whether it accepted them.
bool json_parser_probe(JsonParser *parser, const char *before,
                       CrawlfuzzText text, const char *after);

#endif
