// Any bytes are refused with a reason, or give a finding that survives being
// written and read again.

#include "harness/core/record.h"
#include "grammar/text.h"

#include <glib.h>

const CrawlfuzzTarget *const crawlfuzz_targets[] = {nullptr};

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  CrawlfuzzError error = {""};
  Record *record = record_unpack((Text){data, size}, "finding.pb", &error);
  g_assert(record || *error.message);
  if (!record)
    return 0;

  Text packed = record_pack(record);
  Record *again = record_unpack(packed, "finding.pb", &error);
  g_assert(again);
  g_assert(text_equal(again->finding.reproducer, record->finding.reproducer));
  g_assert(text_equal(again->path, record->path));
  record_free(again);
  g_free((char *)packed.data);
  record_free(record);
  return 0;
}
