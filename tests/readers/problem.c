// Any bytes are a batch of problems, each of which is read or has a reason.

#include "harness/sql/equiv/input/input.h"

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  for (Batch batch = batch_open("fuzzed.jsonl", (Text){data, size});
       batch_has_more(&batch);) {
    Problem problem;
    Trouble trouble = {};
    problem_init(&problem, batch.name, size % DIALECT_COUNT);
    json_auto_t *json = batch_take(&batch, &trouble);
    bool read = json && problem_read_json(&problem, json, &trouble);
    g_assert(read || *trouble.error.message);
    problem_clear(&problem);
  }
  return 0;
}
