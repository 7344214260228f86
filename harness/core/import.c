#include "harness/core/import.h"
#include "grammar/encode.h"
#include "grammar/parse.h"
#include "grammar/path.h"

static bool starts_with(Text text, const char *prefix) {
  return text.size >= strlen(prefix) &&
         !memcmp(text.data, prefix, strlen(prefix));
}

static GString *without_bom(Text file) {
  static const char bom[] = "\xef\xbb\xbf";
  gsize size = 0;
  g_autofree char *decoded = NULL;
  if (starts_with(file, "\xff\xfe") || starts_with(file, "\xfe\xff"))
    decoded = g_convert(file.data, (gssize)file.size, "UTF-8", "UTF-16", NULL,
                        &size, NULL);
  if (decoded)
    return g_string_new_len(decoded, (gssize)size);
  size_t skipped = starts_with(file, bom) ? strlen(bom) : 0;
  return g_string_new_len(file.data + skipped, (gssize)(file.size - skipped));
}

GString *import_file(const Session *session, const char *name,
                     CrawlfuzzText file, CrawlfuzzError *error) {
  g_autoptr(GString) text = session->target->exact_text
                                ? g_string_new_len(file.data, (gssize)file.size)
                                : without_bom(file);
  if (!session->target->convert)
    return g_steal_pointer(&text);

  g_autofree char *converted = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&converted, &size);
  bool read = session->target->convert(
      session->self, name, (Text){text->str, text->len}, stream, error);
  fclose(stream);
  if (!read)
    return NULL;
  return size ? g_string_new_len(converted, (gssize)size)
              : g_steal_pointer(&text);
}

static Text next_piece(const CrawlfuzzTarget *target, Text *rest) {
  if (target->split)
    return target->split(rest);
  Text whole = *rest;
  *rest = (Text){0};
  return whole;
}

typedef struct {
  const char *at;
  size_t line, column;
} Position;

// Columns count characters, as the parser's do.
static void advance(Position *position, const char *to) {
  for (; position->at < to; position->at++)
    if (*position->at == '\n')
      *position = (Position){position->at, position->line + 1, 1};
    else if ((*position->at & 0xC0) != 0x80)
      position->column++;
}

static void clear_note(void *note) { g_free((char *)((Note *)note)->reason); }

GArray *import_notes_new(void) {
  GArray *notes = g_array_new(false, false, sizeof(Note));
  g_array_set_clear_func(notes, clear_note);
  return notes;
}

GByteArray *import_text(const Session *session, CrawlfuzzText text,
                        GArray *notes) {
  const Grammar *grammar = session->grammar;
  Parser *parser = parser_new(grammar);
  GString *path = g_string_new(NULL);
  g_autoptr(GString) frame = g_string_new(NULL);
  path_append_header(path, grammar);

  Position position = {text.data, 1, 1};
  Text rest = text;
  for (Text piece; (piece = next_piece(session->target, &rest)).data;) {
    ParseError error;
    const Node *tree = parser_parse(parser, grammar->frame_rule, piece, &error);
    if (tree) {
      encode_tree(grammar, tree, g_string_truncate(frame, 0));
      path_append_frame(path, (Text){frame->str, frame->len});
      continue;
    }
    advance(&position, error.token.data ? error.token.data : piece.data);
    Note note = {position.line, position.column, g_strdup(error.cause.message)};
    g_array_append_val(notes, note);
  }
  parser_free(parser);
  size_t size = path->len;
  return g_byte_array_new_take((guint8 *)g_string_free(path, false), size);
}
