// Small operations on borrowed bytes.

#ifndef GRAMMAR_TEXT_H
#define GRAMMAR_TEXT_H

#include "crawlfuzz.h"

#include <string.h>

typedef CrawlfuzzText Text;

// The arguments of printf's "%.*s".
#define TEXT_ARGUMENTS(text) (int)(text).size, (text).data

static inline Text text_of(const char *string) {
  return (Text){string, strlen(string)};
}

static inline bool text_equal(Text a, Text b) {
  return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size));
}

// Takes the first line off `rest`, and gives it without its newline.
static inline Text text_take_line(Text *rest) {
  const char *end = memchr(rest->data, '\n', rest->size);
  Text line = {rest->data, end ? (size_t)(end - rest->data) : rest->size};
  size_t taken = line.size + (end != NULL);
  *rest = (Text){rest->data + taken, rest->size - taken};
  return line;
}

#endif
