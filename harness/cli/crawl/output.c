#include "harness/cli/crawl/output.h"

#include "harness/core/files.h"
#include "harness/core/words.h"

#include <errno.h>
#include <glib.h>
#include <unistd.h>

enum { BUFFER_SIZE = 1 << 16 };

typedef struct {
  const char *name, *endings;
  void (*write)(GString *out, Text text, const Statement *outcome);
} Format;

struct Output {
  const Format *format;
  const char *name;
  FILE *file;
  GString *buffer;
  int failure; // errno
};

// Formats --------------------------------------------------------------------

// It must not end the comment that it stands in.
static void append_error(GString *out, Text error) {
  for (size_t i = 0; i < error.size; i++)
    g_string_append_c(out,
                      g_ascii_iscntrl(error.data[i]) ? ' ' : error.data[i]);
}

static void write_text(GString *out, Text text, const Statement *outcome) {
  text_append(out, text);
  if (outcome->fails)
    append_error(g_string_append(out, " -- "), outcome->error);
  g_string_append_c(out, '\n');
}

static bool is_plain_in_json(char byte) {
  return (signed char)byte >= ' ' && byte != '"' && byte != '\\';
}

// Some readers end lines at U+0085, U+2028 and U+2029 too.
static size_t escape_character(GString *out, Text rest) {
  gunichar character = g_utf8_get_char_validated(rest.data, (gssize)rest.size);
  bool valid = g_unichar_validate(character);
  if (!valid)
    character = *rest.data ? 0xFFFD : 0;
  if (character == '"' || character == '\\' || character == '\n')
    text_append(
        out, (Text){(char[]){'\\', character == '\n' ? 'n' : *rest.data}, 2});
  else if (character <= 0x85 || character == 0x2028 || character == 0x2029)
    g_string_append_printf(out, "\\u%04x", character);
  else
    g_string_append_unichar(out, character);
  return valid ? (size_t)(g_utf8_next_char(rest.data) - rest.data) : 1;
}

// Jansson would take longer over a statement than it takes to generate one.
static void write_json(GString *out, Text text, const Statement *) {
  g_string_append_c(out, '"');
  for (size_t at = 0; at < text.size;) {
    size_t start = at;
    while (at < text.size && is_plain_in_json(text.data[at]))
      at++;
    text_append(out, (Text){text.data + start, at - start});
    if (at < text.size)
      at += escape_character(out, (Text){text.data + at, text.size - at});
  }
  text_append(out, text_of("\"\n"));
}

static void write_record(GString *out, Text text, const Statement *outcome) {
  if (outcome->fails) {
    append_error(g_string_append(out, "# "), outcome->error);
    g_string_append_c(out, '\n');
  }
  if (outcome->results.fits)
    g_string_append_printf(out, "query %s rowsort\n", outcome->results.types);
  else
    g_string_append(out,
                    outcome->fails ? "statement error\n" : "statement ok\n");
  write_text(out, text, &(Statement){});
  if (outcome->results.fits) {
    g_string_append(out, "----\n");
    text_append(out, outcome->results.lines);
  }
  g_string_append_c(out, '\n');
}

static const Format formats[] = {
    {"text", "", write_text},
    {"jsonl", "jsonl ndjson", write_json},
    {"sqllogictest", "test slt", write_record},
};

bool output_has_results(const Output *output) {
  return output->format->write == write_record;
}

// In sqllogictest, a blank line or ---- ends a statement and # is a comment.
bool output_can_hold(const Output *output, Text text) {
  if (!output_has_results(output))
    return true;
  if (!text.size || text.data[text.size - 1] == '\n' ||
      memchr(text.data, '\0', text.size))
    return false;
  while (text.size) {
    Text line = text_take_line(&text);
    while (line.size && g_ascii_isspace(line.data[line.size - 1]))
      line.size--;
    if (!line.size || *line.data == '#' || text_equal(line, text_of("----")))
      return false;
  }
  return true;
}

// Files ----------------------------------------------------------------------

static const Format *format_named(Text name) {
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
    if (text_equal(name, text_of(formats[i].name)))
      return &formats[i];
  return nullptr;
}

static const Format *format_of_file(const char *file) {
  g_autofree char *ending = files_ending(file);
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
    if (words_contain(formats[i].endings, ending))
      return &formats[i];
  return formats;
}

Output *output_open(const char *place, const char *format,
                    CrawlfuzzError *error) {
  const char *colon = strchr(place, ':');
  const Format *chosen =
      colon ? format_named((Text){place, (size_t)(colon - place)}) : nullptr;
  const char *name = chosen ? colon + 1 : place;
  if (!chosen)
    chosen = format ? format_named(text_of(format)) : format_of_file(name);
  if (!chosen) {
    crawlfuzz_fail(error, "no format '%s'; choose text, jsonl or sqllogictest",
                   format);
    return nullptr;
  }
  // A stream of its own keeps a closed pipe from being the program's error.
  FILE *file =
      strcmp(name, "-") ? fopen(name, "we") : fdopen(dup(STDOUT_FILENO), "w");
  if (!file) {
    crawlfuzz_fail(error, "cannot write %s: %s", name, strerror(errno));
    return nullptr;
  }
  setvbuf(file, nullptr, _IONBF, 0);
  Output *output = g_new(Output, 1);
  *output = (Output){chosen, name, file, g_string_sized_new(BUFFER_SIZE), 0};
  return output;
}

bool output_is_standard(const Output *output) {
  return g_str_equal(output->name, "-");
}

void output_flush(Output *output) {
  GString *buffer = output->buffer;
  if (!output->failure &&
      fwrite(buffer->str, 1, buffer->len, output->file) < buffer->len)
    output->failure = errno;
  g_string_truncate(buffer, 0);
}

static void write_lines(Output *output, Text lines) {
  while (lines.size)
    output->format->write(output->buffer, text_take_line(&lines),
                          &(Statement){});
}

bool output_write(Output *output, const Statement *statement) {
  if (statement->is_only_prepared && !statement->fails &&
      output_has_results(output))
    return !output->failure;
  write_lines(output, statement->setup);
  if (statement->text.data)
    output->format->write(output->buffer, statement->text, statement);
  write_lines(output, statement->cleanup);
  if (output->buffer->len >= BUFFER_SIZE)
    output_flush(output);
  return !output->failure;
}

bool output_close(Output *output, CrawlfuzzError *error) {
  output_flush(output);
  if (fclose(output->file) && !output->failure)
    output->failure = errno;
  bool written =
      !output->failure || output->failure == EPIPE ||
      crawlfuzz_fail(error, "cannot write %s: %s",
                     output_is_standard(output) ? "the output" : output->name,
                     strerror(output->failure));
  g_string_free(output->buffer, true);
  g_free(output);
  return written;
}
