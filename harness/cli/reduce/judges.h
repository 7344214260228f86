// The two ways to tell whether a candidate still fails. Each reduces the
// command's operand into `output`.

#ifndef HARNESS_CLI_REDUCE_JUDGES_H
#define HARNESS_CLI_REDUCE_JUDGES_H

#include "harness/cli/cli.h"
#include "harness/cli/reduce/outfile.h"

bool reduce_by_oracle(const Options *options, ShrinkLimits limits,
                      Outfile *output, CrawlfuzzError *error);
bool reduce_by_test(const Options *options, ShrinkLimits limits,
                    Outfile *output, CrawlfuzzError *error);

#endif
