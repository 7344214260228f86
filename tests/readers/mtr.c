// Any bytes are refused with a reason, or give a trace whose own file reads
// back unchanged. A permissive reading refuses nothing.

#include "harness/ipasir/mtr.h"

static GString *rewrite(CrawlfuzzText file, bool permissive) {
  CrawlfuzzError error = {""};
  g_autoptr(Trace) trace = trace_new();
  if (mtr_read(trace, "fuzzed.mtr", file, permissive, &error))
    return trace_as_mtr(trace);
  g_assert(!permissive && *error.message);
  return nullptr;
}

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  for (int permissive = 0; permissive < 2; permissive++) {
    g_autoptr(GString) first = rewrite((CrawlfuzzText){data, size}, permissive);
    if (!first)
      continue;
    g_autoptr(GString) second =
        rewrite((CrawlfuzzText){first->str, first->len}, false);
    g_assert(second && g_string_equal(first, second));
  }
  return 0;
}
