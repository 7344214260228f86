#include "harness/sql/check/feedback.h"

#include <xxhash.h>

// Listing a program costs as much as two checks.
enum { ONE_PROGRAM_IN = 8 };

typedef struct {
  CrawlfuzzRun *run;
  uint64_t previous;
} Listing;

// Which instruction follows which shows the paths taken in the code generator.
static void add_instruction(Text opcode, void *context) {
  Listing *listing = context;
  uint64_t hash = XXH3_64bits(opcode.data, opcode.size);
  crawlfuzz_feature(listing->run, hash + 3 * listing->previous);
  listing->previous = hash;
}

void feedback_give(Check *check, const Specimen *specimen) {
  if (!specimen->answer.ok)
    return;
  crawlfuzz_feature(check->run, specimen->answer.behaviour * SQL_KIND_COUNT +
                                    specimen->tree->kind);
  // A query without rows would hide most faults of its program.
  if (specimen->answer.row_count && specimen->hash % ONE_PROGRAM_IN == 0)
    database_list_program(
        &check->workspace.database,
        arena_printf(check->arena, "EXPLAIN %s", specimen->text.data),
        add_instruction, &(Listing){.run = check->run});
}
