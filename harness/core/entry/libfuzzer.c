// The entry points of libFuzzer, which OSS-Fuzz's other engines call too.

#include "mutators/libfuzzer.h"
#include "harness/core/feature.h"
#include "harness/core/harness.h"

// libFuzzer clears this section before each input, and reads it afterwards.
static _Alignas(64) uint8_t features[FEATURE_SLOTS]
    __attribute__((section("__libfuzzer_extra_counters")));
static Harness harness;

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
  (void)count, (void)arguments;
  harness_open(&harness, features);
  libfuzzer_mutate_paths(harness.session->grammar);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  harness_run(&harness, (Text){(const char *)data, size});
  return 0;
}
