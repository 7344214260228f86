// The short, stable name of a kind of failure.

#ifndef HARNESS_CORE_SIGNATURE_H
#define HARNESS_CORE_SIGNATURE_H

#include "crawlfuzz.h"

// Such as "tlp-kqzbmwta": the oracle, and a hash in letters because ClusterFuzz
// rewrites digits. It is safe as a file name.
typedef struct {
  char text[48];
} Token;

// `signature` may also be a finding's cause.
Token signature_token(const char *oracle, const char *signature);

// Prints the lines that libFuzzer and ClusterFuzz group failures by.
[[noreturn]] void signature_abort(const CrawlfuzzFinding *finding);

#endif
