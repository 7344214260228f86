// What the mutator and the shrinker both do with a tree and its source.

#ifndef MUTATORS_NODES_H
#define MUTATORS_NODES_H

#include "grammar/grammar.h"

#include <glib.h>

// Whether one can stand in the other's place.
static inline bool nodes_alike(const Node *a, const Node *b) {
  return a->symbol == b->symbol && a->kind == b->kind;
}

static inline Text nodes_span(Text source, const Node *node) {
  return (Text){source.data + node->begin, node->end - node->begin};
}

static inline Text nodes_text(const GString *string) {
  return (Text){string->str, string->len};
}

static inline void nodes_append(GString *string, Text text) {
  g_string_append_len(string, text.data, (gssize)text.size);
}

static inline const Node *nodes_child(const Node *parent, uint32_t index) {
  const Node *child = parent + 1;
  while (index--)
    child += child->size;
  return child;
}

// A change to the rounds of a REPEAT.
typedef struct {
  uint32_t at, removed;
  const Node *added; // a BLOCK or an ITEM, or NULL
} RoundChange;

// Appends the bytes of the changed repeat.
void nodes_encode_repeat(const Grammar *grammar, const Node *repeat,
                         RoundChange change, GString *tape);

#endif
