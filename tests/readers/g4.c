// Any bytes are refused with a reason, or give a grammar that can be walked.

#include "grammar/render.h"
#include "grammar/walk.h"

static void walk(const Grammar *grammar, Text frame) {
  Arena arena = {};
  Walker *walker = walker_new(grammar);
  Renderer *renderer = renderer_new(grammar);
  g_autoptr(GString) text = g_string_new(nullptr);
  render_text(renderer, walk_frame(walker, &arena, frame), text);
  renderer_free(renderer);
  walker_free(walker);
  arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  CrawlfuzzError error = {""};
  Text text = {data, size};
  Grammar *grammar =
      grammar_load_with(&(GrammarSource){"Fuzzed.g4", text}, 1,
                        &(GrammarSettings){.prune = true}, &error);
  g_assert(grammar || *error.message);
  if (grammar)
    walk(grammar, text);
  grammar_free(grammar);
  return 0;
}
