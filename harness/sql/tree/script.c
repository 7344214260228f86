#include "harness/sql/tree/script.h"
#include "harness/sql/tree/tokens.h"

#include <glib.h>

static bool starts_with(Text text, const char *prefix) {
  size_t size = strlen(prefix);
  return text.size >= size && !g_ascii_strncasecmp(text.data, prefix, size);
}

static void skip(Text *rest, size_t size) {
  *rest = (Text){rest->data + size, rest->size - size};
}

static Text take_line(Text *rest) {
  const char *newline = memchr(rest->data, '\n', rest->size);
  Text line = {rest->data,
               newline ? (size_t)(newline - rest->data) : rest->size};
  skip(rest, line.size + (newline != nullptr));
  while (line.size && g_ascii_isspace(line.data[line.size - 1]))
    line.size--;
  return line;
}

static void skip_byte_order_mark(Text *rest) {
  if (starts_with(*rest, "\xef\xbb\xbf"))
    skip(rest, 3);
}

static void skip_to_statement(Text *rest) {
  for (skip_byte_order_mark(rest); rest->size; skip_byte_order_mark(rest)) {
    Text after = *rest;
    SqlTokenKind kind = sql_next_token(&after).kind;
    if (kind != SQL_TOKEN_SPACE && kind != SQL_TOKEN_SEMICOLON)
      return;
    *rest = after;
  }
}

static bool is_word(SqlToken token, const char *word) {
  return token.kind == SQL_TOKEN_WORD && name_is(token.text, word);
}

static bool defines_trigger(Text statement) {
  static const char *const before[] = {"EXPLAIN", "QUERY", "PLAN", "TEMP",
                                       "TEMPORARY"};
  bool creates = false;
  while (statement.size) {
    SqlToken token = sql_next_token(&statement);
    bool leads = token.kind == SQL_TOKEN_SPACE || is_word(token, "CREATE");
    creates |= is_word(token, "CREATE");
    for (size_t i = 0; i < G_N_ELEMENTS(before); i++)
      leads |= is_word(token, before[i]);
    if (!leads)
      return creates && is_word(token, "TRIGGER");
  }
  return false;
}

Text script_next_statement(Text *rest) {
  skip_to_statement(rest);
  if (!rest->size)
    return (Text){};
  if (rest->data[0] == '.')
    return take_line(rest);
  // A trigger's body has semicolons of its own, and ends in "; END".
  bool in_trigger = defines_trigger(*rest), after_semicolon = false;
  const char *start = rest->data, *end = start;
  while (rest->size) {
    SqlToken token = sql_next_token(rest);
    if (token.kind == SQL_TOKEN_SPACE)
      continue;
    if (token.kind == SQL_TOKEN_SEMICOLON && !in_trigger)
      break;
    if (after_semicolon && is_word(token, "END"))
      in_trigger = false;
    after_semicolon = token.kind == SQL_TOKEN_SEMICOLON;
    end = rest->data;
  }
  return (Text){start, (size_t)(end - start)};
}

static void flatten_string(GString *out, Text string) {
  g_string_append_c(out, '(');
  for (size_t i = 0; i < string.size; i++) {
    char byte = string.data[i];
    if (byte == '\n' || byte == '\r')
      g_string_append_printf(out, "'||char(%d)||'", byte);
    else
      g_string_append_c(out, byte);
  }
  g_string_append_c(out, ')');
}

static bool breaks_line(Text text) {
  return memchr(text.data, '\n', text.size) ||
         memchr(text.data, '\r', text.size);
}

Text script_flatten(Arena *arena, Text statement) {
  g_autoptr(GString) out = g_string_sized_new(statement.size);
  while (statement.size) {
    SqlToken token = sql_next_token(&statement);
    if (token.kind == SQL_TOKEN_STRING && breaks_line(token.text))
      flatten_string(out, token.text);
    else if (token.kind != SQL_TOKEN_SPACE)
      g_string_append_len(out, token.text.data, (gssize)token.text.size);
    else if (out->len && out->str[out->len - 1] != ' ')
      g_string_append_c(out, ' ');
  }
  return arena_copy(arena, out->str, out->len);
}

static bool opens_record(Text line) {
  return starts_with(line, "statement ") || starts_with(line, "query ");
}

static bool is_sqllogictest(Text file) {
  while (file.size) {
    Text line = take_line(&file);
    if (line.size && line.data[0] != '#')
      return opens_record(line) || starts_with(line, "hash-threshold") ||
             starts_with(line, "skipif ") || starts_with(line, "onlyif ");
  }
  return false;
}

static bool excludes_sqlite(Text line) {
  return starts_with(line, "skipif sqlite") ||
         (starts_with(line, "onlyif ") && !starts_with(line, "onlyif sqlite"));
}

void script_convert_sqllogictest(Text file, FILE *script) {
  skip_byte_order_mark(&file);
  if (!is_sqllogictest(file))
    return;
  bool in_sql = false, ignored = false;
  while (file.size) {
    Text line = take_line(&file);
    if (!line.size || starts_with(line, "----")) {
      fputs(in_sql ? ";" : "", script);
      in_sql = false;
      ignored = line.size > 0; // the expected rows follow
    } else if (in_sql && line.data[0] != '#') {
      fwrite(line.data, 1, line.size, script);
    } else if (!in_sql && !ignored) {
      if (starts_with(line, "halt"))
        return;
      ignored = excludes_sqlite(line);
      in_sql = opens_record(line);
    }
    fputc('\n', script);
  }
}
