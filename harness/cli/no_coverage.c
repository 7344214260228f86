// A library built for coverage calls its fuzzing engine, and this program has
// none. These let it load such a library all the same, to replay and reduce.

#include <stdint.h>

#define EXPORTED [[gnu::weak, gnu::visibility("default")]]
// No caller wants a result, and each cleans up its own arguments.
#define IGNORED(name)                                                          \
  EXPORTED void __sanitizer_cov_##name(void) {}

// clang-format off
IGNORED(8bit_counters_init) IGNORED(pcs_init)
IGNORED(trace_pc_guard_init) IGNORED(trace_pc_guard) IGNORED(trace_pc_indir)
IGNORED(trace_cmp1) IGNORED(trace_const_cmp1)
IGNORED(trace_cmp2) IGNORED(trace_const_cmp2)
IGNORED(trace_cmp4) IGNORED(trace_const_cmp4)
IGNORED(trace_cmp8) IGNORED(trace_const_cmp8)
IGNORED(trace_switch)

EXPORTED thread_local uintptr_t __sancov_lowest_stack;
// clang-format on

// AFL++'s edges all count in the first slot until they are given their own.
static uint8_t edges[1 << 16];
EXPORTED uint8_t *__afl_area_ptr = edges;
