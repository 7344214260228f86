// Makes a failing input small while it keeps its fault, for any target.

#ifndef HARNESS_CORE_REDUCE_H
#define HARNESS_CORE_REDUCE_H

#include "harness/core/record.h"
#include "mutators/shrink.h"

typedef struct {
  ShrinkLimits limits;
  double timeout;     // CPU seconds after which a candidate counts as a hang
  ShrinkCosts *spent; // optional
  // Optional: gets each smaller finding, not yet explained and perhaps without
  // a path. It may be called in a child process.
  void (*progress)(void *context, const Record *smaller);
  void *context;
} Reduction;

// Reduces the record's `finding.input`, or else its path, following its oracle.
// No candidate can kill or stall the caller.
//
// The result is explained and has been confirmed in a fresh process; release it
// with record_free. Its path shows the same fault, or is empty if none does.
// NULL means that the fault does not show in this session.
Record *reduce_record(Session *session, const Record *record,
                      const Reduction *how, CrawlfuzzError *error);

#endif
