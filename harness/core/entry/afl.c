// The `main` of a harness for AFL++. Under afl-fuzz, inputs arrive in shared
// memory, even with `@@`. By hand, it runs its files or standard input.
//
// It calls AFL++'s runtime as the __AFL_ macros would, so it needs no special
// compiler, and adds no edges of its own to the coverage.

#include "harness/core/feature.h"
#include "harness/core/files.h"
#include "harness/core/harness.h"

#include <signal.h>
#include <sys/prctl.h>

extern uint8_t *__afl_area_ptr;
extern const char *__afl_fuzz_ptr;
extern const uint32_t *__afl_fuzz_len;
void __afl_manual_init(void);
int __afl_persistent_loop(unsigned rounds);
void __sanitizer_cov_trace_pc_guard_init(uint32_t *start, uint32_t *stop);

int __afl_sharedmem_fuzzing = 1;

// afl-fuzz searches the program for these.
[[gnu::used]] static const char *volatile const markers[] = {
    "##SIG_AFL_PERSISTENT##", "##SIG_AFL_DEFER_FORKSRV##"};

// Only afl-fuzz heeds the markers. Elsewhere the runtime would start before
// `main`, and then refuse features and instrumented libraries.
[[gnu::constructor(101)]] static void defer_fork_server(void) {
  setenv("__AFL_DEFER_FORKSRV", "1", true);
}

enum { ROUNDS_PER_PROCESS = 100000 };

// Features take slots in the map as a module's edges do: one run of them.
static uint32_t reserve_features(void) {
  static uint32_t slots[FEATURE_SLOTS];
  __sanitizer_cov_trace_pc_guard_init(slots, slots + FEATURE_SLOTS);
  return slots[0];
}

static void run_file(Harness *harness, const char *name) {
  CrawlfuzzError error;
  Text input;
  if (!files_read(name, &input, &error))
    harness_quit(&error);
  harness_run(harness, input);
  g_free((char *)input.data);
}

int main(int count, char **arguments) {
  static Harness harness;
  // Libraries must be loaded, and slots taken, before the fork server starts.
  harness_open(&harness, nullptr);
  uint32_t first_feature = reserve_features();
  __afl_manual_init();
  // Between rounds this process is stopped, and would outlive a killed
  // afl-fuzz and its fork server.
  if (__afl_fuzz_ptr)
    prctl(PR_SET_PDEATHSIG, SIGKILL);
  harness.features = __afl_area_ptr + first_feature;

  if (__afl_fuzz_ptr)
    while (__afl_persistent_loop(ROUNDS_PER_PROCESS))
      harness_run(&harness, (Text){__afl_fuzz_ptr, *__afl_fuzz_len});
  else if (count < 2)
    run_file(&harness, "-");
  else
    for (int i = 1; i < count; i++)
      run_file(&harness, arguments[i]);
  return 0;
}
