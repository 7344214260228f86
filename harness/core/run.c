#include "grammar/path.h"
#include "harness/core/feature.h"
#include "harness/core/run_state.h"

// Collecting an outcome ------------------------------------------------------

static Text copy_text(Arena *arena, Text text) {
  return text.size ? arena_copy(arena, text.data, text.size) : text_of("");
}

static const char *copy_string(Arena *arena, const char *string) {
  return copy_text(arena, text_of(string)).data;
}

static const CrawlfuzzDetail *
copy_details(Arena *arena, const CrawlfuzzDetail *details, size_t count) {
  CrawlfuzzDetail *copies = ARENA_NEW(arena, CrawlfuzzDetail, count);
  for (size_t i = 0; i < count; i++)
    copies[i] = (CrawlfuzzDetail){copy_string(arena, details[i].name),
                                  copy_text(arena, details[i].value)};
  return copies;
}

static void collect_finding(Listener *listener,
                            const CrawlfuzzFinding *finding) {
  CrawlfuzzRun *run = (CrawlfuzzRun *)listener;
  Arena *arena = &run->arena;
  CrawlfuzzFinding copy = {
      .severity = finding->severity,
      .oracle = copy_string(arena, finding->oracle),
      .summary = copy_string(arena, finding->summary),
      .signature = copy_string(arena, finding->signature),
      .cause = copy_string(arena, finding->cause),
      .input = copy_text(arena, finding->input),
      .reproducer = copy_text(arena, finding->reproducer),
      .expected = copy_text(arena, finding->expected),
      .actual = copy_text(arena, finding->actual),
      .details = copy_details(arena, finding->details, finding->detail_count),
      .detail_count = finding->detail_count,
      .files = copy_details(arena, finding->files, finding->file_count),
      .file_count = finding->file_count,
  };
  g_array_append_val(run->findings, copy);
}

static void collect_note(Listener *listener, const Note *note) {
  CrawlfuzzRun *run = (CrawlfuzzRun *)listener;
  Note copy = *note;
  copy.reason = copy_string(&run->arena, note->reason);
  g_array_append_val(run->notes, copy);
}

static void collect_echo(Listener *listener, Text line) {
  CrawlfuzzRun *run = (CrawlfuzzRun *)listener;
  bool is_whole = run->session->target->exact_text;
  if (is_whole)
    g_string_truncate(run->echo, 0);
  g_string_append_len(run->echo, line.data, (gssize)line.size);
  if (!is_whole)
    g_string_append_c(run->echo, '\n');
}

static void collect_step(Listener *listener, Text step) {
  GString *steps = ((CrawlfuzzRun *)listener)->steps;
  g_string_append_len(steps, step.data, (gssize)step.size);
  g_string_append_c(steps, '\0');
}

CrawlfuzzRun *run_new(const Session *session) {
  CrawlfuzzRun *run = g_new(CrawlfuzzRun, 1);
  *run = (CrawlfuzzRun){
      .collector = {.finding = collect_finding,
                    .note = collect_note,
                    .echo = collect_echo,
                    .step = collect_step},
      .findings = g_array_new(false, false, sizeof(CrawlfuzzFinding)),
      .notes = g_array_new(false, false, sizeof(Note)),
      .echo = g_string_new(nullptr),
      .steps = g_string_new(nullptr),
      .session = session,
      .walker = walker_new(session->grammar),
  };
  return run;
}

void run_free(CrawlfuzzRun *run) {
  g_array_free(run->findings, true);
  g_array_free(run->notes, true);
  g_string_free(run->echo, true);
  g_string_free(run->steps, true);
  walker_free(run->walker);
  arena_free(&run->arena);
  g_free(run);
}

// Running a job --------------------------------------------------------------

static uint64_t count_setbacks(const CrawlfuzzCounts *counts) {
  return counts->statements - counts->statements_ok + counts->skipped;
}

static void credit_choices(CrawlfuzzRun *run) {
  Listener *listener = run->job.listener;
  const Node *tree = run->frame;
  const Grammar *grammar = run->session->grammar;
  for (const Node *node = tree; node < tree + tree->size; node++)
    if (node->kind == CRAWLFUZZ_RULE || node->kind == CRAWLFUZZ_BLOCK ||
        node->kind == CRAWLFUZZ_ITEM)
      listener->feature(listener, feature_of_alternative(grammar, node->symbol,
                                                         node->choice));
}

// A frame is feedback only if its statement succeeded.
static void end_frame(CrawlfuzzRun *run) {
  Listener *listener = run->job.listener;
  if (!run->frame)
    return;
  uint64_t setbacks = count_setbacks(&run->outcome.counts);
  bool succeeded = setbacks == run->setbacks;
  run->setbacks = setbacks;
  if (succeeded && listener->feature)
    credit_choices(run);
  run->frame = nullptr;
  if (listener->frame_ended)
    listener->frame_ended(listener, succeeded);
}

static uint64_t choose_oracles(const Session *session, const char *name) {
  size_t oracle = name ? session_find_oracle(session, name) : MAX_ORACLES;
  return oracle < session->oracle_count ? (uint64_t)1 << oracle
                                        : session->oracles;
}

void run_begin(CrawlfuzzRun *run, const Job *job) {
  run->job = *job;
  if (!job->listener)
    run->job.listener = &run->collector;
  run->oracles =
      job->without_oracles ? 0 : choose_oracles(run->session, job->oracle);
  run->frames = job->kind == INPUT_PATH ? path_body(job->data) : text_of("");
  run->setbacks = 0;
  run->outcome = (Outcome){};
  g_array_set_size(run->findings, 0);
  g_array_set_size(run->notes, 0);
  g_string_truncate(run->echo, 0);
  g_string_truncate(run->steps, 0);
  arena_reset(&run->arena);
}

const Outcome *run_end(CrawlfuzzRun *run) {
  end_frame(run);
  Outcome *outcome = &run->outcome;
  outcome->findings = (const void *)run->findings->data;
  outcome->finding_count = run->findings->len;
  outcome->notes = (const void *)run->notes->data;
  outcome->note_count = run->notes->len;
  outcome->echo = (Text){run->echo->str, run->echo->len};
  return outcome;
}

static bool run_text(Session *session, Text text, CrawlfuzzError *error) {
  if (!session->target->check)
    return crawlfuzz_fail(error, "the target %s runs only paths, not text",
                          session->target->name);
  session->target->check(session->self, session->run, text);
  return true;
}

// The core makes the findings of crashes and hangs, so a target's `replay`
// would not understand their reproducers.
static bool run_finding(Session *session, const CrawlfuzzFinding *finding,
                        CrawlfuzzError *error) {
  bool is_targets =
      session_find_oracle(session, finding->oracle) < session->oracle_count ||
      finding->severity == CRAWLFUZZ_WRONG_RESULT ||
      finding->severity == CRAWLFUZZ_DIFFERENCE;
  if (session->target->replay && is_targets)
    return session->target->replay(session->self, session->run, finding, error);
  return run_text(session, finding->input, error);
}

const Outcome *run_job(Session *session, const Job *job) {
  CrawlfuzzRun *run = session->run;
  run_begin(run, job);
  CrawlfuzzError error;
  if (job->kind == INPUT_PATH)
    session->target->run(session->self, run);
  else if (job->kind == INPUT_TEXT
               ? !run_text(session, job->data, &error)
               : !run_finding(session, job->finding, &error))
    run->outcome.error = copy_string(&run->arena, error.message);
  return run_end(run);
}

// What targets call ----------------------------------------------------------

const CrawlfuzzNode *crawlfuzz_next_frame(CrawlfuzzRun *run) {
  end_frame(run);
  Text frame;
  if (path_next_frame(&run->frames, &frame))
    run->frame = walk_frame(run->walker, &run->arena, frame);
  return run->frame;
}

bool crawlfuzz_has_more_frames(const CrawlfuzzRun *run) {
  Text rest = run->frames, frame;
  return path_next_frame(&rest, &frame);
}

void *crawlfuzz_alloc(CrawlfuzzRun *run, size_t size) {
  return arena_zeroed(&run->arena, size);
}

uint32_t crawlfuzz_random(uint64_t *state, uint32_t bound) {
  Random random = {*state};
  uint32_t value = random_below(&random, bound);
  *state = random.state;
  return value;
}

void crawlfuzz_echo(CrawlfuzzRun *run, CrawlfuzzText line) {
  if (run->job.echo) {
    fwrite(line.size ? line.data : "", 1, line.size, run->job.echo);
    putc('\n', run->job.echo);
    fflush(run->job.echo);
  }
  if (run->job.listener->echo)
    run->job.listener->echo(run->job.listener, line);
}

bool crawlfuzz_echoes(const CrawlfuzzRun *run) {
  return run->job.echo || run->job.listener->echo;
}

void crawlfuzz_step(CrawlfuzzRun *run, CrawlfuzzText step) {
  if (run->job.explain && run->job.listener->step)
    run->job.listener->step(run->job.listener, step);
}

CrawlfuzzText crawlfuzz_steps(const CrawlfuzzRun *run) {
  return (Text){run->steps->str, run->steps->len};
}

CrawlfuzzCounts *crawlfuzz_counts(CrawlfuzzRun *run) {
  return &run->outcome.counts;
}

void crawlfuzz_checked(CrawlfuzzRun *run, size_t oracle, uint64_t identity) {
  run->outcome.checks++;
  if (run->job.listener->checked && oracle < run->session->oracle_count)
    run->job.listener->checked(run->job.listener, oracle, identity);
}

void crawlfuzz_note(CrawlfuzzRun *run, size_t line, size_t column,
                    const char *reason) {
  if (run->job.listener->note)
    run->job.listener->note(run->job.listener, &(Note){line, column, reason});
}

void crawlfuzz_feature(CrawlfuzzRun *run, uint64_t hash) {
  if (run->job.listener->feature)
    run->job.listener->feature(run->job.listener, feature_of_hash(hash));
}

bool crawlfuzz_explains(const CrawlfuzzRun *run) { return run->job.explain; }

bool crawlfuzz_uses_oracle(const CrawlfuzzRun *run, size_t oracle) {
  return oracle < MAX_ORACLES && (run->oracles >> oracle & 1);
}

bool crawlfuzz_dismiss(CrawlfuzzRun *run, const char *oracle,
                       const char *signature) {
  Listener *listener = run->job.listener;
  return listener->dismiss && listener->dismiss(listener, oracle, signature);
}

void crawlfuzz_report(CrawlfuzzRun *run, const CrawlfuzzFinding *finding) {
  CrawlfuzzFinding whole = *finding;
  if (!whole.summary)
    whole.summary = whole.oracle;
  if (!whole.signature)
    whole.signature = "";
  if (!whole.cause)
    whole.cause = whole.signature;
  if (run->job.listener->finding)
    run->job.listener->finding(run->job.listener, &whole);
}
