#include "mutators/shrinker.h"

#include "grammar/encode.h"
#include "grammar/path.h"

// A piece takes what follows it, up to the next piece.
static size_t piece_start(const Shrinker *shrinker, uint32_t index) {
  const char *start = crawlfuzz_piece(shrinker, index).data;
  return start ? (size_t)(start - shrinker->best->str) : shrinker->best->len;
}

static bool drop_pieces(Shrinker *shrinker, void *unused, uint32_t at,
                        uint32_t run) {
  (void)unused;
  size_t begin = piece_start(shrinker, at);
  size_t end = piece_start(shrinker, at + run);
  GString *candidate = g_string_truncate(shrinker->candidate, 0);
  text_append(candidate, crawlfuzz_smallest(shrinker));
  g_string_erase(candidate, (gssize)begin, (gssize)(end - begin));
  return (shrinker->is_path || shrinker->target->split) &&
         crawlfuzz_propose(shrinker, text_in(candidate));
}

static void begin_stage(Shrinker *shrinker, ShrinkLimit limit,
                        ShrinkCost *spent) {
  shrinker->limit = limit;
  shrinker->spent = spent;
  shrinker->clock = g_get_monotonic_time();
}

static void ask_target(Shrinker *shrinker, CrawlfuzzStage stage) {
  if (shrinker->target->simplify && !crawlfuzz_exhausted(shrinker))
    shrinker->target->simplify(shrinker->grammar, shrinker, stage);
}

static void shrink_pieces(Shrinker *shrinker) {
  ask_target(shrinker, CRAWLFUZZ_PIECES);
  shrinker_delta(shrinker, shrinker->pieces->len, drop_pieces, nullptr);
}

// Last first: what a piece no longer uses can then go from those before it.
static void shrink_trees(Shrinker *shrinker, ShrinkCosts *spent) {
  const ShrinkLimits *limits = &shrinker->how->limits;
  for (uint32_t i = shrinker->pieces->len;
       i-- && !crawlfuzz_exhausted(shrinker);) {
    uint64_t before = shrinker->successes;
    shrinker_visit(shrinker, i);
    if (shrinker->tree)
      shrink_tree(shrinker);
    else
      shrink_tokens(shrinker);
    if (!shrinker->is_path && !shrinker->target->simplify)
      shrink_layout(shrinker);

    // Dropping a piece costs one step, and pruning it costs many.
    if (shrinker->successes > before && i + 1 == shrinker->pieces->len) {
      begin_stage(shrinker, limits->pieces, &spent->pieces);
      shrink_pieces(shrinker);
      begin_stage(shrinker, limits->trees, &spent->trees);
      i = shrinker->pieces->len ? shrinker->pieces->len - 1 : 0;
    }
  }
  ask_target(shrinker, CRAWLFUZZ_TREES);
}

static void shrink_to_fixed_point(Shrinker *shrinker) {
  const Shrinking *how = shrinker->how;
  ShrinkCosts own = {}, *spent = how->spent ? how->spent : &own;
  for (;;) {
    uint64_t before = shrinker->successes;
    begin_stage(shrinker, how->limits.pieces, &spent->pieces);
    shrink_pieces(shrinker);
    begin_stage(shrinker, how->limits.trees, &spent->trees);
    shrink_trees(shrinker, spent);
    bool stuck = shrinker->successes == before;
    if (stuck && shrinker->thorough)
      return;
    shrinker->thorough = stuck;
  }
}

// Proposes a change that the stages need, and so outside their limits.
static void prepare(Shrinker *shrinker, Text candidate) {
  ShrinkCost uncounted = {};
  begin_stage(shrinker, (ShrinkLimit){}, &uncounted);
  crawlfuzz_propose(shrinker, candidate);
  shrinker->spent = nullptr;
}

// Spans can be cut and moved only in frames that neither lack nor ignore bytes.
static void complete_frames(Shrinker *shrinker) {
  g_autoptr(GString) path = g_string_new(nullptr);
  path_append_header(path, shrinker->grammar);
  for (uint32_t i = 0; i < shrinker->pieces->len; i++) {
    shrinker_visit(shrinker, i);
    encode_tree(shrinker->grammar, shrinker->tree,
                g_string_truncate(shrinker->scratch, 0));
    path_append_frame(path, text_in(shrinker->scratch));
  }
  prepare(shrinker, text_in(path));
}

// No grammar expects one, so the text would not parse.
static void drop_byte_order_mark(Shrinker *shrinker) {
  Text text = crawlfuzz_smallest(shrinker), bare = text_without_bom(text);
  if (bare.size < text.size)
    prepare(shrinker, bare);
}

static GString *shrink(Shrinker shrinker, Text input) {
  static const CrawlfuzzTarget no_target;
  const Grammar *grammar = shrinker.grammar = shrinker.how->grammar;
  shrinker.target = shrinker.target ? shrinker.target : &no_target;
  shrinker.pieces = g_array_new(false, false, sizeof(Text));
  shrinker.tried = g_hash_table_new(nullptr, nullptr);
  shrinker.walker = walker_new(grammar);
  if (!shrinker.is_path) {
    shrinker.lexer = lexer_new(grammar);
    shrinker.parser = parser_new(grammar);
    shrinker.renderer = renderer_new(grammar);
  }
  shrinker.candidate = g_string_new(nullptr);
  shrinker.draft = g_string_new(nullptr);
  shrinker.scratch = g_string_new(nullptr);

  shrinker_adopt(&shrinker, input);
  if (shrinker.is_path)
    complete_frames(&shrinker);
  else
    drop_byte_order_mark(&shrinker);
  shrink_to_fixed_point(&shrinker);

  g_array_unref(shrinker.pieces);
  g_hash_table_unref(shrinker.tried);
  g_free(shrinker.tree);
  walker_free(shrinker.walker);
  lexer_free(shrinker.lexer);
  parser_free(shrinker.parser);
  renderer_free(shrinker.renderer);
  arena_free(&shrinker.arena);
  g_string_free(shrinker.candidate, true);
  g_string_free(shrinker.draft, true);
  g_string_free(shrinker.scratch, true);
  return shrinker.best;
}

GString *shrink_path(const Shrinking *how, Text path) {
  return shrink((Shrinker){.how = how, .is_path = true}, path);
}

GString *shrink_text(const Shrinking *how, const CrawlfuzzTarget *target,
                     Text text) {
  return shrink((Shrinker){.how = how, .target = target}, text);
}
