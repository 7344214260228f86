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

#endif
