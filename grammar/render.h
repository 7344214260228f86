// Trees as text.

#ifndef GRAMMAR_RENDER_H
#define GRAMMAR_RENDER_H

#include "grammar/grammar.h"

#include <glib.h>

typedef struct Renderer Renderer;

Renderer *renderer_new(const Grammar *grammar);
void renderer_free(Renderer *renderer);

// Appends the tree's tokens, with text that the lexer hides wherever two would
// fuse, and between words. A spelled hole gives its text; any other gives a
// derivation of its body that its symbol picks. Returns whether the text lexes
// back as those tokens; it is appended either way.
bool render_text(Renderer *renderer, const Node *tree, GString *out);

// Appends the rules, holes and tokens, one a line and indented by depth.
void render_outline(const Grammar *grammar, const Node *tree, GString *out);

#endif
