#include "grammar/g4/scan.h"

#include <glib.h>
#include <stdarg.h>
#include <stdio.h>
#include <xxhash.h>

[[gnu::format(printf, 4, 0)]]
static void describe(CrawlfuzzError *error, const char *file, uint32_t line,
                     const char *format, va_list arguments) {
  char cause[sizeof error->message];
  vsnprintf(cause, sizeof cause, format, arguments);
  crawlfuzz_fail(error, "%s:%u: %s", file, line, cause);
}

bool g4_fail(CrawlfuzzError *error, const char *file, uint32_t line,
             const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  describe(error, file, line, format, arguments);
  va_end(arguments);
  return false;
}

void scanner_fail(Scanner *scanner, const char *format, ...) {
  if (!scanner->failed) {
    va_list arguments;
    va_start(arguments, format);
    describe(scanner->error, scanner->file, scanner->line, format, arguments);
    va_end(arguments);
  }
  scanner->failed = true;
  scanner->cursor = scanner->end;
  scanner->kind = WORD_END;
}

static bool at_end(const Scanner *scanner) {
  return scanner->cursor == scanner->end;
}

static bool looking_at(const Scanner *scanner, const char *prefix) {
  size_t size = strlen(prefix);
  return (size_t)(scanner->end - scanner->cursor) >= size &&
         !memcmp(scanner->cursor, prefix, size);
}

static bool take(Scanner *scanner, const char *prefix) {
  bool found = looking_at(scanner, prefix);
  if (found)
    scanner->cursor += strlen(prefix);
  return found;
}

static bool at_line_end(const Scanner *scanner) {
  return at_end(scanner) || *scanner->cursor == '\n' ||
         *scanner->cursor == '\r';
}

static void step(Scanner *scanner) {
  char passed = *scanner->cursor++;
  if (passed == '\n' || (passed == '\r' && !looking_at(scanner, "\n")))
    scanner->cursor_line++;
}

static bool skip_comment(Scanner *scanner) {
  if (take(scanner, "//")) {
    while (!at_line_end(scanner))
      scanner->cursor++;
    return true;
  }
  if (!take(scanner, "/*"))
    return false;
  uint32_t line = scanner->cursor_line;
  while (!take(scanner, "*/")) {
    if (at_end(scanner)) {
      scanner->line = line;
      scanner_fail(scanner, "this comment has no closing */");
      break;
    }
    step(scanner);
  }
  return true;
}

static void skip_blanks(Scanner *scanner) {
  do {
    while (!at_end(scanner) && g_ascii_isspace(*scanner->cursor))
      step(scanner);
  } while (take(scanner, "\xEF\xBB\xBF") || skip_comment(scanner));
}

// Moves past `closer` if this line has one that is not escaped.
static bool skip_quoted(Scanner *scanner, char closer) {
  const char *start = scanner->cursor;
  while (!at_line_end(scanner)) {
    char passed = *scanner->cursor++;
    if (passed == closer)
      return true;
    if (passed == '\\' && !at_line_end(scanner))
      scanner->cursor++;
  }
  scanner->cursor = start;
  return false;
}

// The code's language is unknown, so a quote without a partner is let pass.
static void skip_code(Scanner *scanner, char opener, char closer) {
  for (size_t depth = 1; depth;) {
    if (at_end(scanner)) {
      scanner_fail(scanner, "this %c has no closing %c", opener, closer);
      return;
    }
    if (skip_comment(scanner))
      continue;
    char passed = *scanner->cursor;
    step(scanner);
    if (passed == '"' || passed == '\'')
      skip_quoted(scanner, passed);
    else if (passed == '\\' && !at_end(scanner))
      step(scanner);
    else if (passed == opener)
      depth++;
    else if (passed == closer)
      depth--;
  }
}

static bool is_name_byte(char byte) {
  return g_ascii_isalnum(byte) || byte == '_' || (uint8_t)byte >= 0x80;
}

static int scan_name(Scanner *scanner) {
  const char *start = scanner->cursor;
  while (!at_end(scanner) && is_name_byte(*scanner->cursor))
    scanner->cursor++;
  return g_ascii_isdigit(*start) ? WORD_NUMBER : WORD_NAME;
}

static int scan_word(Scanner *scanner) {
  if (at_end(scanner))
    return WORD_END;
  if (is_name_byte(*scanner->cursor))
    return scan_name(scanner);
  char first = *scanner->cursor++;
  switch (first) {
  case '\'':
    if (!skip_quoted(scanner, '\''))
      scanner_fail(scanner, "this literal has no closing quote");
    return WORD_STRING;
  case '[':
    if (!scanner->in_lexer_rule)
      skip_code(scanner, '[', ']');
    else if (!skip_quoted(scanner, ']'))
      scanner_fail(scanner, "this set has no closing ]");
    return WORD_BRACKETS;
  case '{':
    skip_code(scanner, '{', '}');
    return WORD_CODE;
  case '.':
    return take(scanner, ".") ? WORD_RANGE : '.';
  case '-':
    return take(scanner, ">") ? WORD_ARROW : '-';
  case '+':
    return take(scanner, "=") ? WORD_APPEND : '+';
  default:
    return first;
  }
}

static bool names_section(Text name) {
  return text_equal(name, text_of("options")) ||
         text_equal(name, text_of("tokens")) ||
         text_equal(name, text_of("channels"));
}

void scanner_advance(Scanner *scanner) {
  skip_blanks(scanner);
  // At the end, the last word's line is the more useful one to blame.
  if (!at_end(scanner))
    scanner->line = scanner->cursor_line;
  const char *start = scanner->cursor;
  int kind = scan_word(scanner);
  scanner->text = (Text){start, (size_t)(scanner->cursor - start)};
  if (kind == WORD_NAME && names_section(scanner->text)) {
    skip_blanks(scanner);
    if (take(scanner, "{"))
      kind = WORD_SECTION;
  }
  scanner->kind = scanner->failed ? WORD_END : kind;
  // Code may span lines, whose endings must not matter.
  size_t hashed = 0;
  while (hashed < scanner->text.size && start[hashed] != '\r' &&
         start[hashed] != '\n')
    hashed++;
  scanner->hash = XXH3_64bits_withSeed(start, hashed, scanner->hash);
}

Scanner scanner_start(const char *file, Text text, CrawlfuzzError *error) {
  Scanner scanner = {.file = file,
                     .cursor = text.data,
                     .end = text.data + text.size,
                     .cursor_line = 1,
                     .line = 1,
                     .error = error};
  scanner_advance(&scanner);
  return scanner;
}
