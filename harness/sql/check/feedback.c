#include "harness/sql/check/feedback.h"

#include <xxhash.h>

enum { ONE_PROGRAM_IN = 2, MOST_TRAITS = 96 };

// The different instructions of a program, as hashes.
typedef struct {
  CrawlfuzzRun *run;
  uint64_t previous, traits[MOST_TRAITS];
  size_t count;
} Listing;

// Most faults lie where two techniques meet, so each pair is a feature.
static void add_trait(Listing *listing, uint64_t trait) {
  for (size_t i = 0; i < listing->count; i++)
    if (listing->traits[i] == trait)
      return;
  for (size_t i = 0; i < listing->count; i++)
    crawlfuzz_feature(listing->run, trait ^ listing->traits[i]);
  if (listing->count < MOST_TRAITS)
    listing->traits[listing->count++] = trait;
}

// Which instruction follows which shows the paths taken in the code generator.
static void add_instruction(Text opcode, void *context) {
  Listing *listing = context;
  uint64_t hash = XXH3_64bits(opcode.data, opcode.size);
  crawlfuzz_feature(listing->run, hash + 3 * listing->previous);
  listing->previous = hash;
  add_trait(listing, hash);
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
