#include "mutators/libfuzzer.h"

#include "mutators/inputs.h"

#include <glib.h>

// libFuzzer's callbacks take no context.
static CrawlfuzzMutator *current;
static bool mutates_bytes; // a baseline: the engine's own mutations alone

// Weak, because other engines link this file too.
[[gnu::weak]] size_t LLVMFuzzerMutate(uint8_t *data, size_t size,
                                      size_t max_size);

void crawlfuzz_libfuzzer_use(CrawlfuzzMutator *mutator) { current = mutator; }

void libfuzzer_mutate_paths(const Grammar *grammar, Leads *leads) {
  current = inputs_of_paths(grammar, leads);
  mutates_bytes =
      LLVMFuzzerMutate && !g_strcmp0(g_getenv("CRAWLFUZZ_MUTATION"), "bytes");
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
                                 const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t max_size, unsigned seed) {
  if (mutates_bytes)
    return 0;
  if (!current)
    current = inputs_from_environment();
  Text mutant =
      crawlfuzz_mutate(current, (Text){(const char *)data, size},
                       (Text){(const char *)other, other_size}, max_size, seed);
  memcpy(out, mutant.data, mutant.size);
  return mutant.size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size,
                               unsigned seed) {
  if (mutates_bytes)
    return LLVMFuzzerMutate(data, size, max_size);
  return LLVMFuzzerCustomCrossOver(data, size, data, 0, data, max_size, seed);
}
