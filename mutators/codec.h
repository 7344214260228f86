// Between text and paths of one frame, so that a user's harness, seeds and
// crashes can all stay plain text.

#ifndef MUTATORS_CODEC_H
#define MUTATORS_CODEC_H

#include "grammar/grammar.h"

#include <glib.h>

typedef struct Codec Codec;

Codec *codec_new(const Grammar *grammar);
void codec_free(Codec *codec);

// Empty if the text does not parse. It outlives the next call, but not two.
Text codec_path(Codec *codec, Text text);
// Empty if the text would not lex back. It lives until the next call.
Text codec_text(Codec *codec, Text path);

#endif
