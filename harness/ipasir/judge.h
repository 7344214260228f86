// Runs a trace on the solver under test, and checks all that it says.

#ifndef HARNESS_IPASIR_JUDGE_H
#define HARNESS_IPASIR_JUDGE_H

#include "harness/ipasir/reference.h"

typedef enum {
  SAT_FLIP,
  SAT_INVALID_MODEL,
  SAT_INVALID_FAILED,
  SAT_INVALID_RESULT,
  SAT_NEGATED_VAL,
  SAT_UNSEEN_VAL,
  SAT_HANG,
  SAT_SLOW,
  SAT_REFERENCE,
  SAT_ORACLES,
} SatOracle;

enum { SAT_WORDS = 240 };

typedef struct {
  SatOracle oracle;
  const char *kind; // what went wrong, in words that suit any trace
  const Call *solve;
  char expected[SAT_WORDS], actual[SAT_WORDS];
  // By name, what a test should ask about: the literal for `val`, or
  // assumptions of which at least one has failed.
  GArray *witnesses;
} SatFault;

typedef struct {
  SatLibrary library;
  SatReference reference;
  // For a solve on a small formula. Large ones get more.
  size_t milliseconds;
} SatJudge;

typedef enum {
  SAT_HURRIED, // gives up on a large formula early, and says nothing
  SAT_TIMED,
  SAT_PATIENT, // waits for a large formula
} SatPace;

typedef struct {
  // A wrong answer ends the trace, but `val` can be wrong in two more ways.
  SatFault faults[2];
  unsigned count;
  bool timed_out;
} SatVerdict;

typedef struct {
  CrawlfuzzRun *run;
  SatPace pace;
  // A retrial runs a variant of the input, and so is left out of the counts.
  bool is_retrial;
} SatTrial;

// Replaces the answers of the solves that it reaches with the true ones.
SatVerdict sat_judge(SatJudge *judge, Trace *trace, SatTrial trial);
void sat_verdict_clear(SatVerdict *verdict);

// The time that a solve of a large formula gets.
size_t sat_generous_limit(const SatJudge *judge);
// A variable that the solver has not seen by this call, or 0.
int sat_unseen_name(const Trace *trace, const Call *call);

#endif
