// The entry points of libFuzzer, which OSS-Fuzz's other engines call too.

#include "mutators/libfuzzer.h"
#include "harness/core/feature.h"
#include "harness/core/harness.h"

// libFuzzer clears this section before each input, and reads it afterwards.
[[gnu::section("__libfuzzer_extra_counters")]] alignas(
    64) static uint8_t features[FEATURE_SLOTS];
static Harness harness;

// The linker's bounds of the linked code's edge counters, if it has any.
[[gnu::weak]] extern uint8_t __start___sancov_cntrs[], __stop___sancov_cntrs[];

// Other engines lack this, and would take a flag for the name of a file.
[[gnu::weak]] void __libfuzzer_is_present(void);

// The user's own flags come later, and win.
static void add_default_flag(int *count, char ***arguments, char *flag) {
  static char **longer;
  char **old = longer;
  longer = g_new(char *, *count + 2);
  longer[0] = **arguments;
  longer[1] = flag;
  memcpy(longer + 2, *arguments + 1, (size_t)*count * sizeof *longer);
  g_free(old);
  *arguments = longer;
  ++*count;
}

static Leads *track_leads(void) {
  if (!harness.session->target->frames_give_leads)
    return nullptr;
  char **libraries = harness.session->options.libraries;
  // A library that is loaded leaves the linked one idle.
  size_t edge_count =
      libraries && *libraries
          ? 0
          : (size_t)(__stop___sancov_cntrs - __start___sancov_cntrs);
  return harness_track(&harness, __start___sancov_cntrs, edge_count);
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
  harness_open(&harness, features);
  Leads *leads = track_leads();
  libfuzzer_mutate_paths(harness.session->grammar, leads);
  if (!__libfuzzer_is_present)
    return 0;
  // That schedule searches a list of rare features for each feature of each
  // run, and our long inputs have thousands.
  add_default_flag(count, arguments, "-entropic=0");
  // A lead's mutant changes every query, so little would be left to stack on.
  if (leads)
    add_default_flag(count, arguments, "-mutate_depth=1");
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  harness_run(&harness, (Text){(const char *)data, size});
  return 0;
}
