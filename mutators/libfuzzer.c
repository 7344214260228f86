#include "mutators/libfuzzer.h"

#include "mutators/inputs.h"

// libFuzzer's callbacks take no context.
static CrawlfuzzMutator *current;

void crawlfuzz_libfuzzer_use(CrawlfuzzMutator *mutator) { current = mutator; }

void libfuzzer_mutate_paths(const Grammar *grammar) {
  current = inputs_of_paths(grammar);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
                                 const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t max_size, unsigned seed) {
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
  return LLVMFuzzerCustomCrossOver(data, size, data, 0, data, max_size, seed);
}
