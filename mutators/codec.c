#include "mutators/codec.h"

#include "grammar/encode.h"
#include "grammar/parse.h"
#include "grammar/path.h"
#include "grammar/render.h"
#include "grammar/walk.h"
#include "mutators/nodes.h"

#include <xxhash.h>

// Engines come back to the same few inputs, so their paths are kept.
enum { SETS = 1024 };

typedef struct {
  uint64_t hash;
  GString *path;
} Entry;

struct Codec {
  const Grammar *grammar;
  Parser *parser;
  Renderer *renderer;
  Walker *walker;
  Arena arena;
  GString *tape, *text;
  Entry cache[SETS][2]; // the one used last comes first
};

Codec *codec_new(const Grammar *grammar) {
  Codec *codec = g_new0(Codec, 1);
  codec->grammar = grammar;
  codec->parser = parser_new(grammar);
  codec->renderer = renderer_new(grammar);
  codec->walker = walker_new(grammar);
  codec->tape = g_string_new(nullptr);
  codec->text = g_string_new(nullptr);
  return codec;
}

void codec_free(Codec *codec) {
  for (int set = 0; set < SETS; set++)
    for (int way = 0; way < 2; way++)
      if (codec->cache[set][way].path)
        g_string_free(codec->cache[set][way].path, true);
  parser_free(codec->parser);
  renderer_free(codec->renderer);
  walker_free(codec->walker);
  arena_free(&codec->arena);
  g_string_free(codec->tape, true);
  g_string_free(codec->text, true);
  g_free(codec);
}

static void encode_text(Codec *codec, Text text, GString *path) {
  ParseError error;
  const Node *tree =
      parser_parse(codec->parser, codec->grammar->frame_rule, text, &error);
  if (!tree)
    return;
  encode_tree(codec->grammar, tree, g_string_truncate(codec->tape, 0));
  path_append_header(path, codec->grammar);
  path_append_frame(path, nodes_text(codec->tape));
}

Text codec_path(Codec *codec, Text text) {
  if (!text.size)
    return text_of("");
  uint64_t hash = XXH3_64bits(text.data, text.size);
  Entry *set = codec->cache[hash % SETS];
  if (set[0].hash != hash) {
    Entry older = set[1];
    set[1] = set[0];
    set[0] = older;
  }
  if (!set->path || set->hash != hash) {
    set->hash = hash;
    set->path = set->path ? g_string_truncate(set->path, 0) : g_string_new("");
    encode_text(codec, text, set->path);
  }
  return nodes_text(set->path);
}

Text codec_text(Codec *codec, Text path) {
  Text body = path_body(path), frame = text_of("");
  path_next_frame(&body, &frame);
  arena_reset(&codec->arena);
  const Node *tree = walk_frame(codec->walker, &codec->arena, frame);
  GString *text = g_string_truncate(codec->text, 0);
  return render_text(codec->renderer, tree, text) ? nodes_text(text)
                                                  : text_of("");
}
