#include "harness/sql/tree/tokens.h"

#include <glib.h>

static bool continues_word(char byte) {
  return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static char closing_quote(char byte) {
  return byte == '['                                  ? ']'
         : byte == '\'' || byte == '"' || byte == '`' ? byte
                                                      : '\0';
}

// Each of these gives the end of the token that starts at `at`.

static const char *past(const char *at, const char *end, const char *mark) {
  const char *found = memmem(at, (size_t)(end - at), mark, strlen(mark));
  return found ? found + strlen(mark) : end;
}

static const char *past_quoted(const char *at, const char *end) {
  char quote = closing_quote(*at);
  do {
    at = memchr(at + 1, quote, (size_t)(end - at - 1));
    if (!at)
      return nullptr;
    at++;
  } while (at < end && *at == quote && quote != ']');
  return at;
}

static const char *past_word(const char *at, const char *end) {
  while (at < end && continues_word(*at))
    at++;
  return at;
}

static const char *past_number(const char *start, const char *end) {
  const char *at = past_word(start, end);
  if (at < end && *at == '.')
    at = past_word(at + 1, end);
  bool hexadecimal = at - start > 1 && (start[1] | 0x20) == 'x';
  if (at < end && (*at == '+' || *at == '-') && (at[-1] | 0x20) == 'e' &&
      !hexadecimal)
    at = past_word(at + 1, end);
  return at;
}

static const char *scan(const char *at, const char *end, SqlTokenKind *kind) {
  char first = *at, second = at + 1 < end ? at[1] : '\0';
  *kind = SQL_TOKEN_SPACE;
  if (g_ascii_isspace(first))
    return at + 1;
  if (first == '-' && second == '-')
    return past(at, end, "\n");
  if (first == '/' && second == '*')
    return past(at + 2, end, "*/");
  bool blob = (first | 0x20) == 'x' && second == '\'';
  if (blob || closing_quote(first)) {
    const char *stop = past_quoted(at + blob, end);
    *kind = !stop           ? SQL_TOKEN_BROKEN
            : blob          ? SQL_TOKEN_NUMBER
            : first == '\'' ? SQL_TOKEN_STRING
                            : SQL_TOKEN_QUOTED;
    return stop ? stop : end;
  }
  *kind = SQL_TOKEN_NUMBER;
  if (g_ascii_isdigit(first) || (first == '.' && g_ascii_isdigit(second)))
    return past_number(at, end);
  *kind = SQL_TOKEN_WORD;
  if (continues_word(first))
    return past_word(at, end);
  *kind = first == ';' ? SQL_TOKEN_SEMICOLON
          : first      ? SQL_TOKEN_SIGN
                       : SQL_TOKEN_BROKEN;
  return at + 1;
}

SqlToken sql_next_token(Text *rest) {
  SqlToken token = {.text = *rest};
  const char *stop = scan(rest->data, rest->data + rest->size, &token.kind);
  token.text.size = (size_t)(stop - rest->data);
  *rest = (Text){stop, rest->size - token.text.size};
  return token;
}

Text name_unquoted(Text name) {
  if (name.size >= 2 && closing_quote(name.data[0]))
    return (Text){name.data + 1, name.size - 2};
  return name;
}

Text name_as_identifier(Arena *arena, Text name) {
  if (!name.size || name.data[0] != '\'')
    return name;
  name = name_unquoted(name);
  return memchr(name.data, ']', name.size) || memchr(name.data, '\'', name.size)
             ? (Text){}
             : arena_printf(arena, "[%.*s]", TEXT_ARGUMENTS(name));
}

bool sql_mentions(Text sql, const char *word) {
  while (sql.size)
    if (name_is(sql_next_token(&sql).text, word))
      return true;
  return false;
}

bool name_equal(Text a, Text b) {
  a = name_unquoted(a);
  b = name_unquoted(b);
  if (a.size != b.size || !a.data || !b.data)
    return false;
  for (size_t i = a.size; i--;) {
    char folded = (char)(a.data[i] | 0x20);
    if (a.data[i] != b.data[i] &&
        (folded != (b.data[i] | 0x20) || folded < 'a' || folded > 'z'))
      return false;
  }
  return true;
}
