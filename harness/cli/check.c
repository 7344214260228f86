// `crawlfuzz check`: every oracle on a user's own text.

#include "harness/cli/show.h"

static Status check_input(Input *input, const Options *options,
                          CrawlfuzzError *error) {
  input->job.explain = true;
  input->job.times_steps = true; // a long script is no hang
  const Outcome *outcome =
      run_isolated(input->session, &input->job, options->timeout);
  return show_outcome(input, outcome, options->json, error);
}

static Status check(const Options *options, CrawlfuzzError *error) {
  return input_each(options, INPUT_TEXT, check_input, error);
}

const Command command_check = {
    .name = "check",
    .usage = "FILE...",
    .summary = "run the oracles on your own SQL scripts or JSON documents",
    .example = "echo 'CREATE TABLE t(a); SELECT a FROM t WHERE a > 1;' | "
               "crawlfuzz check -",
    .run = check,
};
