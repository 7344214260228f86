// `crawlfuzz reduce`: makes a failing path, finding or text small.

#include "harness/cli/reduce/judges.h"
#include "harness/cli/show.h"

// A limit of 0 that the user gave skips the stage.
static ShrinkLimit limit_of(const Options *options, const char *stage,
                            uint64_t steps, double seconds) {
  g_autofree char *by_steps = g_strconcat(stage, "-reducer-max-steps", nullptr);
  g_autofree char *by_time = g_strconcat(stage, "-reducer-max-time", nullptr);
  return (ShrinkLimit){steps, seconds,
                       (!steps && options_given(options, by_steps)) ||
                           (seconds <= 0 && options_given(options, by_time))};
}

static void show_totals(const Outfile *output, double seconds, bool json) {
  ShrinkCosts spent = output->spent;
  if (json && !g_str_equal(output->name, "-"))
    show_json_line(
        json_pack("{so sI sI sI sI sf}", "out", show_string_json(output->name),
                  "bytes_before", (json_int_t)output->first_size, "bytes_after",
                  (json_int_t)output->last_size, "statement_steps",
                  (json_int_t)spent.pieces.steps, "ast_steps",
                  (json_int_t)spent.trees.steps, "seconds", seconds));
  else
    fprintf(stderr, "%s: from %zu bytes to %zu in %zu steps and %.2f s\n",
            output->name, output->first_size, output->last_size,
            (size_t)(spent.pieces.steps + spent.trees.steps), seconds);
}

static Status reduce(const Options *options, CrawlfuzzError *error) {
  if (options->rule && !(options->test && options->session.grammars &&
                         !options->session.target)) {
    crawlfuzz_fail(error, "--rule needs --grammar and --test, and no --target");
    return STATUS_ERROR;
  }
  ShrinkLimits limits = {
      limit_of(options, "statement", options->statement_steps,
               options->statement_seconds),
      limit_of(options, "ast", options->ast_steps, options->ast_seconds)};
  g_autoptr(GTimer) timer = g_timer_new();
  Outfile output;
  bool done = outfile_open(&output, options->out, error) &&
              (options->test ? reduce_by_test : reduce_by_oracle)(
                  options, limits, &output, error);
  if (done)
    show_totals(&output, g_timer_elapsed(timer, nullptr), options->json);
  outfile_close(&output);
  return done ? STATUS_CLEAN : STATUS_ERROR;
}

const Command command_reduce = {
    .name = "reduce",
    .usage = "FILE --out FILE",
    .summary = "shrink a failing path, finding or script",
    .example = "echo 'SELECT 1; SELECT a, max(b + 1) FROM t WHERE c;' | "
               "crawlfuzz reduce - --test 'grep -q max' --out -",
    .run = reduce,
};
