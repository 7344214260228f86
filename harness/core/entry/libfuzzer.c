// The entry points of libFuzzer, which OSS-Fuzz's other engines call too.

#include "mutators/libfuzzer.h"
#include "harness/core/feature.h"
#include "harness/core/harness.h"

// libFuzzer clears this section before each input, and reads it afterwards.
[[gnu::section("__libfuzzer_extra_counters")]] alignas(
    64) static uint8_t features[FEATURE_SLOTS];
static Harness harness;

// Other engines lack this, and would take a flag for the name of a file.
[[gnu::weak]] void __libfuzzer_is_present(void);

// The entropic schedule searches a list of rare features for each feature of
// each run, and our long inputs have thousands. A later -entropic=1 still wins.
static void add_default_flag(int *count, char ***arguments) {
  static char **longer;
  longer = g_new(char *, *count + 2);
  longer[0] = **arguments;
  longer[1] = "-entropic=0";
  memcpy(longer + 2, *arguments + 1, (size_t)*count * sizeof *longer);
  *arguments = longer;
  ++*count;
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
  if (__libfuzzer_is_present)
    add_default_flag(count, arguments);
  harness_open(&harness, features);
  libfuzzer_mutate_paths(harness.session->grammar);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  harness_run(&harness, (Text){(const char *)data, size});
  return 0;
}
