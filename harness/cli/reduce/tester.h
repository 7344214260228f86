// A user's own command as the judge of candidates, in the manner of C-Reduce:
// it runs in a scratch folder, and exits 0 if the candidate there still fails.

#ifndef HARNESS_CLI_REDUCE_TESTER_H
#define HARNESS_CLI_REDUCE_TESTER_H

#include "grammar/text.h"

typedef struct {
  char *script;       // for sh
  char *name;         // of the candidate's file
  char *seconds;      // that one run may take
  int status;         // of the last run, as a shell gives it
  bool broken;        // a run could not be set up: `why`
  CrawlfuzzError why; // every later candidate is refused
} Tester;

// Candidates take the last part of `file` as their name.
Tester tester_new(const char *command, const char *file, double seconds);
void tester_free(Tester *tester);

bool tester_accepts(Tester *tester, Text candidate);
// The same for the whole input. If it is refused, shows the command's output.
bool tester_check(Tester *tester, Text input, CrawlfuzzError *error);

#endif
