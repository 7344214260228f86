// The walk: choices in, a tree out. The choices are the bytes of a frame
// (tape.h), or come from a guide (generate.h, the crawl's strategies).

#ifndef GRAMMAR_WALK_H
#define GRAMMAR_WALK_H

#include "grammar/grammar.h"
#include "grammar/random.h"

// Past either, every choice reads as 0 and so takes the shortest way out.
enum { WALK_MAX_DEPTH = 2048, WALK_MAX_NODES = 1 << 18 };

// Scratch space, which stops growing once it has met its largest tree.
typedef struct Walker Walker;

Walker *walker_new(const Grammar *grammar);
void walker_free(Walker *walker);
const Grammar *walker_grammar(const Walker *walker);

// Any bytes give a tree. It is in `arena`, and its texts point there, into
// `frame` or into the walker. A node's span is the bytes that it read, cut off
// at the frame's end: `encode_tree` gives them in full. An ITEM's span starts
// with its flag, if it has one; the first round of a + has none. A TOKEN whose
// text a symbol picked has that symbol plus one as its `choice`.
Node *walk_frame(Walker *walker, Arena *arena, Text frame);
// The same from any element of the parser rules, instead of the frame rule.
Node *walk_element(Walker *walker, Arena *arena, Element element, Text tape);
// Whether the last walk met a budget, and so ignored some of its bytes.
bool walker_clipped(const Walker *walker);

// Makes the choices of a walk. Embed it as the first member of your state.
typedef struct Guide Guide;
struct Guide {
  // Called on entering each block, even one with a single alternative.
  uint32_t (*choose)(Guide *guide, const Block *block);
  // Whether to take a round that is not compulsory, after `rounds` of them.
  bool (*repeat)(Guide *guide, const Block *block, uint32_t rounds);
  // Sets the `text` or else the symbol (`choice`) of a hole, or of a token of
  // several spellings.
  void (*fill)(Guide *guide, Node *leaf);
  // Optional: called on leaving each block that `choose` entered.
  void (*leave)(Guide *guide, const Block *block);
  // Rules nested deeper than this, or than WALK_MAX_DEPTH if it is 0, take
  // their shortest derivation, and the guide only fills their leaves.
  uint32_t max_depth;
};

// The tree lives until the walker's next walk, and has no spans. Only the
// guide bounds its width.
Node *walk_guided(Walker *walker, Element element, Guide *guide);
// A fresh spelling of a token, which lives as long as the tree being walked.
// NULL data if none was found.
Text walker_spell(Walker *walker, uint32_t type, Random *random);

#endif
