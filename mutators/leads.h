// The frames that did something rare. An engine keeps whole inputs and draws
// among them evenly, but a rare feature is the work of one frame in fifty. So
// the harness says which frame had each feature, and the mutator goes back to
// those whose features it has seen least.

#ifndef MUTATORS_LEADS_H
#define MUTATORS_LEADS_H

#include "grammar/random.h"
#include "grammar/text.h"

typedef struct Leads Leads;

typedef struct {
  Text path;
  uint32_t frame; // its position
} Lead;

// Features are numbered from 0 up to `feature_count`.
Leads *leads_new(size_t feature_count);
void leads_free(Leads *leads);

// The path is borrowed until the next one starts. Its first frame is running.
void leads_start(Leads *leads, Text path);
// False once the feature is so common that it need not be noted again.
bool leads_note(Leads *leads, size_t number);
void leads_end_frame(Leads *leads);
// `work` is in any unit.
void leads_end_path(Leads *leads, uint64_t work);

// Whether to mutate this path now. A dear one is passed over so often that its
// mutants get no more time than another's.
bool leads_afford(const Leads *leads, Text path, Random *random);

// False if there is none yet. The path lives until the next note.
bool leads_pick(Leads *leads, Random *random, Lead *lead);

#endif
