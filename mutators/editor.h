// Makes and changes single frames. A subtree is one span of its frame, so an
// edit is a walk to find the span and three copies.

#ifndef MUTATORS_EDITOR_H
#define MUTATORS_EDITOR_H

#include "grammar/generate.h"
#include "mutators/swarm.h"
#include "mutators/tuning.h"

typedef struct {
  Text bytes;
  const Node *tree; // walked when first needed
} Frame;

typedef struct {
  const Grammar *grammar;
  bool keeps_kinds; // whether edits spare the root's choice, and limit sizes
  Walker *walker;
  Swarm swarm;
  GString *tape;

  // The rest lasts for one mutation.
  Arena arena; // holds its frames
  Random random;
  Generation generation;
  // Frames to take subtrees from: of the path's head and tail, and of the
  // other.
  GPtrArray *head, *tail, *other;
} Editor;

Editor *editor_new(const Grammar *grammar, bool keeps_kinds);
void editor_free(Editor *editor);
// Starts a mutation, and forgets the frames of the last.
void editor_start(Editor *editor, uint64_t seed);

// Borrows the bytes.
Frame *editor_frame(Editor *editor, Text bytes);
// A frame's kind is its alternative of the rule.
uint32_t editor_kind(Editor *editor, const Frame *frame);
// `kind` may be GRAMMAR_NONE, for any.
Frame *editor_generate(Editor *editor, uint32_t kind);
// NULL if the edit found no place where it changes something.
Frame *editor_edit(Editor *editor, Frame *frame, Edit edit);
// The frame after one or more edits.
Frame *editor_vary(Editor *editor, Frame *frame);

// An index, drawn in proportion to the weights.
uint32_t editor_draw(Editor *editor, const uint32_t *weights, uint32_t count);

static inline bool editor_chance(Editor *editor, uint32_t in_100) {
  return random_below(&editor->random, 100) < in_100;
}

// NULL if there are none.
static inline Frame *editor_pick(Editor *editor, const GPtrArray *frames) {
  return frames->len ? frames->pdata[random_below(&editor->random, frames->len)]
                     : nullptr;
}

#endif
