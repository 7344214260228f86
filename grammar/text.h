// Small operations on borrowed bytes.

#ifndef GRAMMAR_TEXT_H
#define GRAMMAR_TEXT_H

#include "crawlfuzz.h"

#include <glib.h>
#include <string.h>

typedef CrawlfuzzText Text;

// The arguments of printf's "%.*s".
#define TEXT_ARGUMENTS(text) (int)(text).size, (text).data

static inline Text text_of(const char *string) {
  return (Text){string, strlen(string)};
}

// It is valid until the string changes.
static inline Text text_in(const GString *string) {
  return (Text){string->str, string->len};
}

static inline void text_append(GString *string, Text text) {
  g_string_append_len(string, text.data, (gssize)text.size);
}

static inline bool text_equal(Text a, Text b) {
  return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size));
}

static inline bool text_has_prefix(Text text, Text prefix) {
  return text_equal((Text){text.data, MIN(text.size, prefix.size)}, prefix);
}

static inline Text text_without_bom(Text text) {
  Text bom = text_of("\xEF\xBB\xBF");
  return text_has_prefix(text, bom)
             ? (Text){text.data + bom.size, text.size - bom.size}
             : text;
}

// Takes the first line off `rest`, and gives it without its newline.
static inline Text text_take_line(Text *rest) {
  const char *end = memchr(rest->data, '\n', rest->size);
  Text line = {rest->data, end ? (size_t)(end - rest->data) : rest->size};
  size_t taken = line.size + (end != nullptr);
  *rest = (Text){rest->data + taken, rest->size - taken};
  return line;
}

// Both count from 1, and columns count characters.
typedef struct {
  const char *at;
  size_t line, column;
} TextPosition;

// Counts on from a known position, such as {start, 1, 1}.
static inline TextPosition text_position(TextPosition from, const char *to) {
  for (; from.at < to; from.at++) {
    from.line += *from.at == '\n';
    from.column =
        *from.at == '\n' ? 1 : from.column + ((*from.at & 0xC0) != 0x80);
  }
  return from;
}

#endif
