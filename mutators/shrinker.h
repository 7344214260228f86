// What the passes of the shrinker share. Paths and texts are both strings of
// pieces in which a subtree is one span, so each pass serves both.

#ifndef MUTATORS_SHRINKER_H
#define MUTATORS_SHRINKER_H

#include "grammar/lexer.h"
#include "grammar/parse.h"
#include "grammar/render.h"
#include "grammar/walk.h"
#include "mutators/nodes.h"
#include "mutators/shrink.h"

typedef CrawlfuzzShrinker Shrinker;

struct CrawlfuzzShrinker {
  const Shrinking *how;
  const Grammar *grammar;
  const CrawlfuzzTarget *target; // never NULL
  bool is_path;
  // Whether to try the many candidates that seldom succeed.
  bool thorough;

  GString *best;
  GArray *pieces; // each a Text in `best`
  uint64_t successes;
  GHashTable *tried; // hashes of candidates

  // Of the stage in progress.
  ShrinkLimit limit;
  ShrinkCost *spent;
  int64_t clock;

  // The piece being worked on. Its tree is NULL if it does not parse.
  uint32_t index;
  Text piece;
  Node *tree;

  Walker *walker;
  Lexer *lexer;
  Parser *parser;
  Renderer *renderer;
  Arena arena;
  GString *candidate, *draft, *scratch;
};

// Makes `input` the best, without asking the judge.
void shrinker_adopt(Shrinker *shrinker, Text input);
// Makes the piece of this index the current one.
void shrinker_visit(Shrinker *shrinker, uint32_t index);

// Bytes of the current piece, and what is to stand in their place.
typedef struct {
  uint32_t begin, end;
  Text with;
} Splice;

// Proposes the current piece with these changes, given in order, if that makes
// it smaller. On success, earlier pointers into the piece and its tree dangle.
bool shrinker_splice(Shrinker *shrinker, const Splice *splices, size_t count);
// The same without minding the spaces where texts meet.
bool shrinker_splice_exactly(Shrinker *shrinker, const Splice *splices,
                             size_t count);

// Delta debugging: offers `drop` ever shorter runs of the `count` things, last
// first, since later things depend on earlier ones.
typedef bool Drop(Shrinker *shrinker, void *things, uint32_t at, uint32_t run);
void shrinker_delta(Shrinker *shrinker, uint32_t count, Drop *drop,
                    void *things);

// Shorter, or else earlier in the alphabet: an order with no endless descent.
static inline bool shrinker_precedes(Text a, Text b) {
  return a.size != b.size ? a.size < b.size
                          : a.size && memcmp(a.data, b.data, a.size) < 0;
}

// The passes over the current piece.
void shrink_tree(Shrinker *shrinker);
void shrink_tokens(Shrinker *shrinker); // for one that does not parse
void shrink_layout(Shrinker *shrinker);
// Drops bytes from the given span of it.
void shrink_bytes(Shrinker *shrinker, uint32_t begin, uint32_t end);

#endif
