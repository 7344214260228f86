// What an adapter implements to put a JSON parser under test. Build it as a
// shared library, check it with `json_conformance`, and load it with --lib.
// It links to nothing of crawlfuzz.

#ifndef CRAWLFUZZ_JSON_H
#define CRAWLFUZZ_JSON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Takes the events of a document, in order. An object's are a key and a value
// for each member. `end` closes the innermost array or object.
typedef struct CrawlfuzzJsonSink CrawlfuzzJsonSink;
struct CrawlfuzzJsonSink {
  void (*null)(CrawlfuzzJsonSink *sink);
  void (*boolean)(CrawlfuzzJsonSink *sink, bool value);
  // Give a number in the type that the parser holds it in.
  void (*int64)(CrawlfuzzJsonSink *sink, int64_t value);
  void (*uint64)(CrawlfuzzJsonSink *sink, uint64_t value);
  void (*real)(CrawlfuzzJsonSink *sink, double value);
  // UTF-8 with its escapes decoded. The sink copies it.
  void (*string)(CrawlfuzzJsonSink *sink, const char *data, size_t size);
  void (*key)(CrawlfuzzJsonSink *sink, const char *data, size_t size);
  void (*array)(CrawlfuzzJsonSink *sink);
  void (*object)(CrawlfuzzJsonSink *sink);
  void (*end)(CrawlfuzzJsonSink *sink);
};

typedef struct {
  const char *name; // letters, digits, '-' and '_'
  const char *version;
  // Parses all of `text`. Returns NULL if the parser accepts it, or else its
  // error message, which must last until the next call; the events so far are
  // then ignored. `text` has no terminator: reading past its end crashes.
  const char *(*parse)(void *self, const char *text, size_t size,
                       CrawlfuzzJsonSink *sink);
  // Optional: make and free `self`, which is otherwise NULL.
  void *(*open)(void);
  void (*close)(void *self);
} CrawlfuzzJsonParser;

// The adapter defines this.
__attribute__((visibility(
    "default"))) extern const CrawlfuzzJsonParser crawlfuzz_json_parser;

#ifdef __cplusplus
}
#endif

#endif
