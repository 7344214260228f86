// Reduction under --test: of a target's input, or of text in any grammar.

#include "grammar/parse.h"
#include "grammar/path.h"
#include "harness/cli/input.h"
#include "harness/cli/reduce/judges.h"
#include "harness/cli/reduce/tester.h"
#include "harness/core/files.h"

typedef struct {
  const Options *options;
  ShrinkLimits limits;
  Outfile *output;
  Tester tester;
} Task;

typedef struct {
  const char *name;
  Text bytes;
  bool is_path;
  const Grammar *grammar;
  const CrawlfuzzTarget *target; // or NULL
} Subject;

static bool judge(void *context, Text candidate) {
  Task *task = context;
  bool accepted = tester_accepts(&task->tester, candidate);
  if (accepted)
    outfile_step(task->output, candidate);
  return accepted;
}

static bool shrink_accepted(Task *task, Subject subject,
                            CrawlfuzzError *error) {
  Outfile *output = task->output;
  Shrinking how = {subject.grammar, task->limits, &output->spent, judge, task};
  g_autoptr(GString) result =
      subject.is_path ? shrink_path(&how, subject.bytes)
                      : shrink_text(&how, subject.target, subject.bytes);
  output->first_size = subject.bytes.size;
  output->last_size = result->len;
  if (!result->len)
    fprintf(stderr, "the test accepts an empty file; does it read \"$1\"?\n");
  return outfile_finish(output, text_in(result), error) &&
         (!task->tester.broken ||
          crawlfuzz_fail(error, "%s", task->tester.why.message));
}

static bool shrink(Task *task, Subject subject, CrawlfuzzError *error) {
  const Options *options = task->options;
  const char *name = g_str_equal(subject.name, "-") ? "input" : subject.name;
  task->tester = tester_new(options->test, name, options->timeout);
  bool done = tester_check(&task->tester, subject.bytes, error) &&
              shrink_accepted(task, subject, error);
  tester_free(&task->tester);
  return done;
}

// Of a finding, the test gets the text.
static bool shrink_input(Task *task, const Input *input,
                         CrawlfuzzError *error) {
  const Session *session = input->session;
  Subject subject = {input->name, input->job.data,
                     input->job.kind == INPUT_PATH, session->grammar,
                     session->target};
  if (input->job.kind == INPUT_FINDING) {
    subject.name = task->output->name;
    subject.bytes = input->record->finding.input;
  }
  return shrink(task, subject, error);
}

static void note_syntax_error(Subject subject) {
  Parser *parser = parser_new(subject.grammar);
  ParseError error;
  if (!parser_parse(parser, subject.grammar->frame_rule, subject.bytes, &error))
    fprintf(stderr, "%s:%u:%u: %s; dropping tokens until it parses as `%s`\n",
            subject.name, error.line, error.column, error.cause.message,
            subject.grammar->rules[subject.grammar->frame_rule].name);
  parser_free(parser);
}

static bool shrink_in_own_grammar(Task *task, CrawlfuzzError *error) {
  const Options *options = task->options;
  Subject subject = {.name = options->operands[0]};
  if (!files_read(subject.name, &subject.bytes, error))
    return false;
  [[maybe_unused]] g_autofree char *contents = (char *)subject.bytes.data;
  Grammar *grammar =
      grammar_open_files(options->session.grammars, options->rule, error);
  subject.grammar = grammar;
  subject.is_path = path_fingerprint(subject.bytes, &(uint64_t){});
  bool done =
      grammar && path_check(subject.bytes, grammar, subject.name, error);
  if (done && !subject.is_path)
    note_syntax_error(subject);
  done = done && shrink(task, subject, error);
  grammar_free(grammar);
  return done;
}

bool reduce_by_test(const Options *options, ShrinkLimits limits,
                    Outfile *output, CrawlfuzzError *error) {
  Task task = {.options = options, .limits = limits, .output = output};
  char **grammars = options->session.grammars;
  // The built-in `sqlite` has no rule for a whole script; its target cuts it
  // up.
  if (grammars && !options->session.target &&
      (options->rule || !g_str_equal(*grammars, "sqlite")))
    return shrink_in_own_grammar(&task, error);
  Input input = {};
  bool done = input_open(&input, options->operands[0], INPUT_TEXT,
                         &options->session, error) &&
              shrink_input(&task, &input, error);
  input_close(&input);
  return done;
}
