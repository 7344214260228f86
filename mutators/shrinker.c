#include "mutators/shrinker.h"

#include "grammar/path.h"

#include <xxhash.h>

Text crawlfuzz_smallest(const Shrinker *shrinker) {
  return text_in(shrinker->best);
}

Text crawlfuzz_piece(const Shrinker *shrinker, size_t index) {
  return index < shrinker->pieces->len
             ? g_array_index(shrinker->pieces, Text, index)
             : (Text){};
}

const Node *crawlfuzz_parse(Shrinker *shrinker, Text piece) {
  ParseError error;
  return parser_parse(shrinker->parser, shrinker->grammar->frame_rule, piece,
                      &error);
}

bool crawlfuzz_exhausted(Shrinker *shrinker) {
  int64_t now = g_get_monotonic_time();
  ShrinkCost *spent = shrinker->spent;
  ShrinkLimit most = shrinker->limit;
  spent->seconds += (double)(now - shrinker->clock) / G_USEC_PER_SEC;
  shrinker->clock = now;
  return most.off || (most.steps && spent->steps >= most.steps) ||
         (most.seconds > 0 && spent->seconds >= most.seconds);
}

// Whether the input is new.
static bool remember(Shrinker *shrinker, Text input) {
  uint64_t hash = XXH3_64bits(input.data, input.size);
  return g_hash_table_add(shrinker->tried, GSIZE_TO_POINTER(hash));
}

void shrinker_adopt(Shrinker *shrinker, Text input) {
  remember(shrinker, input);
  GString *old = shrinker->best;
  shrinker->best = g_string_new_len(input.data, (gssize)input.size);
  if (old)
    g_string_free(old, true);

  GArray *pieces = g_array_set_size(shrinker->pieces, 0);
  Text rest = crawlfuzz_smallest(shrinker), piece;
  if (shrinker->is_path)
    for (rest = path_body(rest); path_next_frame(&rest, &piece);)
      g_array_append_val(pieces, piece);
  else if (shrinker->target->split)
    while ((piece = shrinker->target->split(&rest)).data)
      g_array_append_val(pieces, piece);
  else
    g_array_append_val(pieces, rest);
}

bool crawlfuzz_propose(Shrinker *shrinker, Text candidate) {
  if (crawlfuzz_exhausted(shrinker) || !remember(shrinker, candidate))
    return false;
  shrinker->spent->steps++;
  if (!shrinker->how->judge(shrinker->how->context, candidate))
    return false;
  shrinker->successes++;
  shrinker_adopt(shrinker, candidate);
  return true;
}

void shrinker_visit(Shrinker *shrinker, uint32_t index) {
  shrinker->index = index;
  shrinker->piece = (Text){shrinker->best->str, 0};
  g_clear_pointer(&shrinker->tree, g_free);
  if (index >= shrinker->pieces->len)
    return;
  shrinker->piece = crawlfuzz_piece(shrinker, index);
  arena_reset(&shrinker->arena);
  const Node *tree =
      shrinker->is_path
          ? walk_frame(shrinker->walker, &shrinker->arena, shrinker->piece)
          : crawlfuzz_parse(shrinker, shrinker->piece);
  if (tree)
    shrinker->tree = g_memdup2(tree, tree->size * sizeof *tree);
}

static bool in_word(char c) {
  return g_ascii_isalnum(c) || c == '_' || (signed char)c < 0;
}

// Where two texts meet, keeps words apart and leaves no stray space.
static void join_tidily(GString *draft, Text next) {
  while (next.size && *next.data == ' ' && draft->len &&
         (g_ascii_isspace(draft->str[draft->len - 1]) ||
          draft->str[draft->len - 1] == '('))
    next = (Text){next.data + 1, next.size - 1};
  if (draft->len && next.size) {
    char last = draft->str[draft->len - 1];
    if (in_word(last) && in_word(*next.data))
      g_string_append_c(draft, ' ');
    else if (last == ' ' && strchr("),;", *next.data))
      g_string_truncate(draft, draft->len - 1);
  }
  text_append(draft, next);
}

static Text draft_piece(Shrinker *shrinker, const Splice *splices, size_t count,
                        void (*join)(GString *, Text)) {
  GString *draft = g_string_truncate(shrinker->draft, 0);
  Text piece = shrinker->piece;
  uint32_t done = 0;
  for (size_t i = 0; i < count; done = splices[i++].end) {
    join(draft, (Text){piece.data + done, splices[i].begin - done});
    join(draft, splices[i].with);
  }
  join(draft, (Text){piece.data + done, piece.size - done});
  return text_in(draft);
}

static Text with_piece(Shrinker *shrinker, Text piece) {
  Text best = crawlfuzz_smallest(shrinker), old = shrinker->piece;
  size_t begin = (size_t)(old.data - best.data), end = begin + old.size;
  GString *candidate = g_string_truncate(shrinker->candidate, 0);
  text_append(candidate, (Text){best.data, begin});
  text_append(candidate, piece);
  text_append(candidate, (Text){best.data + end, best.size - end});
  return text_in(candidate);
}

typedef enum { ACCEPTED, REFUSED, MALFORMED } Answer;

static Answer propose_piece(Shrinker *shrinker, Text piece) {
  if (!shrinker_precedes(piece, shrinker->piece))
    return MALFORMED;
  Text candidate = with_piece(shrinker, piece);
  uint64_t hash = XXH3_64bits(candidate.data, candidate.size);
  if (g_hash_table_contains(shrinker->tried, GSIZE_TO_POINTER(hash)))
    return REFUSED;
  if (!shrinker->is_path && shrinker->tree && !crawlfuzz_parse(shrinker, piece))
    return MALFORMED;
  if (!crawlfuzz_propose(shrinker, candidate))
    return REFUSED;
  shrinker_visit(shrinker, shrinker->index);
  return ACCEPTED;
}

bool shrinker_splice_exactly(Shrinker *shrinker, const Splice *splices,
                             size_t count) {
  return splices[count - 1].end <= shrinker->piece.size &&
         propose_piece(shrinker, draft_piece(shrinker, splices, count,
                                             text_append)) == ACCEPTED;
}

bool shrinker_splice(Shrinker *shrinker, const Splice *splices, size_t count) {
  if (crawlfuzz_exhausted(shrinker))
    return false;
  Answer answer = MALFORMED;
  if (!shrinker->is_path)
    answer = propose_piece(shrinker,
                           draft_piece(shrinker, splices, count, join_tidily));
  // Some grammars give spaces a meaning.
  return answer == MALFORMED ? shrinker_splice_exactly(shrinker, splices, count)
                             : answer == ACCEPTED;
}

void shrinker_delta(Shrinker *shrinker, uint32_t count, Drop *drop,
                    void *things) {
  for (uint32_t length = count; length; length = MIN(length / 2, count)) {
    for (uint32_t end = count; end && !crawlfuzz_exhausted(shrinker);) {
      uint32_t run = MIN(length, end);
      end -= run;
      if (drop(shrinker, things, end, run))
        count -= run;
    }
  }
}
