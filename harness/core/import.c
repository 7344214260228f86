#include "harness/core/import.h"
#include "grammar/encode.h"
#include "grammar/parse.h"
#include "grammar/path.h"

static GString *as_utf8(Text file) {
  gsize size = 0;
  g_autofree char *decoded = nullptr;
  if (text_has_prefix(file, text_of("\xff\xfe")) ||
      text_has_prefix(file, text_of("\xfe\xff")))
    decoded = g_convert(file.data, (gssize)file.size, "UTF-8", "UTF-16",
                        nullptr, &size, nullptr);
  Text text = decoded ? (Text){decoded, size} : text_without_bom(file);
  return g_string_new_len(text.data, (gssize)text.size);
}

GString *import_file(const Session *session, const char *name,
                     CrawlfuzzText file, CrawlfuzzError *error) {
  g_autoptr(GString) text = session->target->exact_text
                                ? g_string_new_len(file.data, (gssize)file.size)
                                : as_utf8(file);
  if (!session->target->convert)
    return g_steal_pointer(&text);

  g_autofree char *converted = nullptr;
  size_t size = 0;
  FILE *stream = open_memstream(&converted, &size);
  bool read = session->target->convert(session->self, name, text_in(text),
                                       stream, error);
  fclose(stream);
  if (!read)
    return nullptr;
  return size ? g_string_new_len(converted, (gssize)size)
              : g_steal_pointer(&text);
}

static Text next_piece(const CrawlfuzzTarget *target, Text *rest) {
  if (target->split)
    return target->split(rest);
  Text whole = *rest;
  *rest = (Text){};
  return whole;
}

static void clear_note(void *note) { g_free((char *)((Note *)note)->reason); }

GArray *import_notes_new(void) {
  GArray *notes = g_array_new(false, false, sizeof(Note));
  g_array_set_clear_func(notes, clear_note);
  return notes;
}

GString *import_text(const Session *session, CrawlfuzzText text,
                     GArray *notes) {
  const Grammar *grammar = session->grammar;
  Parser *parser = parser_new(grammar);
  GString *path = g_string_new(nullptr);
  g_autoptr(GString) frame = g_string_new(nullptr);
  path_append_header(path, grammar);

  TextPosition position = {text.data, 1, 1};
  Text rest = text;
  for (Text piece; (piece = next_piece(session->target, &rest)).data;) {
    ParseError error;
    const Node *tree = parser_parse(parser, grammar->frame_rule, piece, &error);
    if (tree) {
      encode_tree(grammar, tree, g_string_truncate(frame, 0));
      path_append_frame(path, text_in(frame));
      continue;
    }
    position = text_position(position,
                             error.token.data ? error.token.data : piece.data);
    Note note = {position.line, position.column, g_strdup(error.cause.message)};
    g_array_append_val(notes, note);
  }
  parser_free(parser);
  return path;
}
