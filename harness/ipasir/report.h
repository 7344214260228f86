// From faults to findings.

#ifndef HARNESS_IPASIR_REPORT_H
#define HARNESS_IPASIR_REPORT_H

#include "harness/ipasir/print_c.h"

const CrawlfuzzOracle *sat_oracle(size_t index);

// In a campaign, the signature says which traits a wrong answer needs, so that
// a common fault does not hide a rare one.
void sat_report(SatJudge *judge, CrawlfuzzRun *run, const Trace *trace,
                const SatFault *fault, bool is_generated);
// Completes the core's finding of a crash or a hang.
void sat_amend(SatJudge *judge, CrawlfuzzRun *run, CrawlfuzzFinding *finding);
// Makes the test assert what the finding saw. `witnesses` is its storage.
void sat_aim_test(SatTest *test, const CrawlfuzzFinding *finding,
                  GArray *witnesses);

#endif
