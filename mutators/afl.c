// AFL++'s custom mutator, which it loads from AFL_CUSTOM_MUTATOR_LIBRARY.

#include "grammar/random.h"
#include "mutators/inputs.h"
#include "mutators/nodes.h"

// A trim is kept only if coverage is identical, which is rare in a long input,
// and each costs a run that checks little that is new.
enum { TRIM_STEPS = 8 };

typedef struct {
  CrawlfuzzMutator *mutator;
  Random random;
  GString *trimmed; // the input being trimmed
  Text offered;
  int32_t step;
} Adapter;

void *afl_custom_init(void *afl, unsigned seed) {
  (void)afl;
  Adapter *adapter = g_new(Adapter, 1);
  *adapter = (Adapter){.mutator = inputs_from_environment(),
                       .random = {seed},
                       .trimmed = g_string_new(nullptr)};
  return adapter;
}

void afl_custom_deinit(Adapter *adapter) {
  crawlfuzz_mutator_close(adapter->mutator);
  g_string_free(adapter->trimmed, true);
  g_free(adapter);
}

size_t afl_custom_fuzz(Adapter *adapter, const char *input, size_t size,
                       const char **out, const char *other, size_t other_size,
                       size_t max_size) {
  Text mutant =
      crawlfuzz_mutate(adapter->mutator, (Text){input, size},
                       other ? (Text){other, other_size} : text_of(""),
                       max_size, random_next(&adapter->random));
  *out = mutant.data;
  return mutant.size;
}

int32_t afl_custom_init_trim(Adapter *adapter, const char *input, size_t size) {
  nodes_append(g_string_truncate(adapter->trimmed, 0), (Text){input, size});
  adapter->step = 0;
  return TRIM_STEPS;
}

// AFL++ does not run an empty offer.
size_t afl_custom_trim(Adapter *adapter, const char **out) {
  adapter->offered = inputs_trim(adapter->mutator, nodes_text(adapter->trimmed),
                                 random_next(&adapter->random));
  *out = adapter->offered.data;
  return adapter->offered.size;
}

int32_t afl_custom_post_trim(Adapter *adapter, uint8_t kept) {
  if (kept)
    nodes_append(g_string_truncate(adapter->trimmed, 0), adapter->offered);
  return ++adapter->step;
}
