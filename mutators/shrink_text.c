// Shrinks what a tree does not show: the text inside tokens, the text between
// them, and pieces that do not parse.

#include "mutators/shrinker.h"

static bool drop_bytes(Shrinker *shrinker, void *begin, uint32_t at,
                       uint32_t run) {
  at += *(uint32_t *)begin;
  return shrinker_splice_exactly(shrinker, &(Splice){at, at + run, text_of("")},
                                 1);
}

// Text that does not parse has no tree to hoist from, but still has brackets.
static void keep_middle(Shrinker *shrinker, uint32_t begin, uint32_t size) {
  for (uint32_t kept = 1; kept + 2 <= size; kept++)
    for (uint32_t at = begin + 1; at + kept < begin + size; at++) {
      Splice ends[] = {{begin, at, text_of("")},
                       {at + kept, begin + size, text_of("")}};
      if (crawlfuzz_exhausted(shrinker) ||
          shrinker_splice_exactly(shrinker, ends, 2))
        return;
    }
}

void shrink_bytes(Shrinker *shrinker, uint32_t begin, uint32_t end) {
  enum { LONGEST_ESCAPE = 12, SHORT_SPAN = 64 };
  size_t before = shrinker->piece.size;
  shrinker_delta(shrinker, end - begin, drop_bytes, &begin);

  // Halving misses a character or an escape that must go whole.
  uint32_t size = end - begin - (uint32_t)(before - shrinker->piece.size);
  for (uint32_t run = 2; run <= LONGEST_ESCAPE && size <= SHORT_SPAN; run++)
    for (uint32_t at = 0; at + run <= size; at++)
      if (crawlfuzz_exhausted(shrinker) ||
          drop_bytes(shrinker, &begin, at, run))
        return;
  if (shrinker->target->exact_text && size <= SHORT_SPAN)
    keep_middle(shrinker, begin, size);
}

typedef struct {
  uint32_t begin, end;
} Span;

static GArray *find_tokens(const Shrinker *shrinker) {
  GArray *tokens = g_array_new(false, false, sizeof(Span));
  lexer_start(shrinker->lexer, shrinker->piece);
  for (Token token; (token = lexer_next(shrinker->lexer)).type != TOKEN_EOF;)
    g_array_append_vals(tokens, &(Span){token.begin, token.end}, 1);
  return tokens;
}

// Drops spans of the piece, and keeps the list of them true.
static bool drop_spans(Shrinker *shrinker, void *list, uint32_t at,
                       uint32_t run) {
  GArray *array = list;
  Span *spans = (Span *)array->data;
  g_autofree Splice *cuts = g_new(Splice, run);
  uint32_t lost = 0;
  for (uint32_t i = 0; i < run; i++) {
    cuts[i] = (Splice){spans[at + i].begin, spans[at + i].end, text_of("")};
    lost += cuts[i].end - cuts[i].begin;
  }
  if (!shrinker_splice_exactly(shrinker, cuts, run))
    return false;
  for (uint32_t i = at + run; i < array->len; i++)
    spans[i] = (Span){spans[i].begin - lost, spans[i].end - lost};
  g_array_remove_range(array, at, run);
  return true;
}

void shrink_tokens(Shrinker *shrinker) {
  g_autoptr(GArray) tokens = find_tokens(shrinker);
  shrinker_delta(shrinker, tokens->len, drop_spans, tokens);
  if (!shrinker->tree)
    shrink_bytes(shrinker, 0, (uint32_t)shrinker->piece.size);
}

// What lies between tokens, less the last white space of each gap if `keeping`.
static GArray *find_gaps(const Shrinker *shrinker, bool keeping) {
  g_autoptr(GArray) tokens = find_tokens(shrinker);
  uint32_t size = (uint32_t)shrinker->piece.size, begin = 0;
  g_array_append_vals(tokens, &(Span){size, size}, 1);
  GArray *gaps = g_array_new(false, false, sizeof(Span));
  for (uint32_t i = 0; i < tokens->len; i++) {
    Span token = g_array_index(tokens, Span, i), gap = {begin, token.begin};
    if (keeping && gap.end > gap.begin &&
        g_ascii_isspace(shrinker->piece.data[gap.end - 1]))
      gap.end--;
    if (gap.end > gap.begin)
      g_array_append_val(gaps, gap);
    begin = token.end;
  }
  return gaps;
}

void shrink_layout(Shrinker *shrinker) {
  g_autoptr(GArray) gaps = find_gaps(shrinker, !shrinker->thorough);
  shrinker_delta(shrinker, gaps->len, drop_spans, gaps);
}
