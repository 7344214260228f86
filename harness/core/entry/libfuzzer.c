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
static void add_default_flags(int *count, char ***arguments) {
  static char *const defaults[] = {
      // That schedule searches a list of rare features for each feature of each
      // run, and our long inputs have thousands.
      "-entropic=0",
      // A mutant of a mutant of a mutant has little left of what was kept.
      "-mutate_depth=1"};
  const size_t added = G_N_ELEMENTS(defaults);
  static char **longer;
  longer = g_new(char *, (size_t)*count + added + 1);
  longer[0] = **arguments;
  memcpy(longer + 1, defaults, sizeof defaults);
  memcpy(longer + 1 + added, *arguments + 1, (size_t)*count * sizeof *longer);
  *arguments = longer;
  *count += (int)added;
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
  if (__libfuzzer_is_present)
    add_default_flags(count, arguments);
  harness_open(&harness, features);
  libfuzzer_mutate_paths(harness.session->grammar, track_leads());
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  harness_run(&harness, (Text){(const char *)data, size});
  return 0;
}
