#include "harness/core/harness.h"
#include "grammar/text.h"
#include "harness/core/import.h"
#include "harness/core/known.h"

#include <unistd.h>

[[noreturn]] void harness_quit(const CrawlfuzzError *error) {
  fprintf(stderr, "crawlfuzz: %s\n", error->message);
  // libFuzzer would take `exit` for a crash of the target.
  _exit(2);
}

static bool is_known(Listener *listener, const char *oracle,
                     const char *signature) {
  GHashTable *known = ((Harness *)listener)->known;
  return g_hash_table_size(known) &&
         g_hash_table_contains(known, signature_token(oracle, signature).text);
}

// On its own -----------------------------------------------------------------

static void abort_at_finding(Listener *listener,
                             const CrawlfuzzFinding *finding) {
  // A difference is not a bug, and would stop an engine for nothing.
  if (finding->severity == CRAWLFUZZ_DIFFERENCE ||
      is_known(listener, finding->oracle, finding->signature))
    return;
  fprintf(stderr, "%s\n", finding->summary);
  if (finding->reproducer.size)
    fwrite(finding->reproducer.data, 1, finding->reproducer.size, stderr);
  signature_abort(finding);
}

static void mark_feature(Listener *listener, uint32_t slot) {
  Harness *harness = (Harness *)listener;
  harness->features[slot] = 1;
  if (harness->tracker)
    leads_note(tracker_leads(harness->tracker), slot);
}

static void end_frame(Listener *listener, bool succeeded) {
  tracker_end_frame(((Harness *)listener)->tracker, succeeded);
}

Leads *harness_track(Harness *harness, const uint8_t *edges,
                     size_t edge_count) {
  harness->tracker = tracker_new(edges, edge_count);
  harness->listener.frame_ended = end_frame;
  return tracker_leads(harness->tracker);
}

// As a worker ----------------------------------------------------------------

static bool dismiss_finding(Listener *listener, const char *oracle,
                            const char *signature) {
  return is_known(listener, oracle, signature) ||
         board_dismiss(((Harness *)listener)->board, oracle, signature);
}

static void spool_finding(Listener *listener, const CrawlfuzzFinding *finding) {
  Board *board = ((Harness *)listener)->board;
  CrawlfuzzError error;
  // Quitting leaves the input on the board, so the finding is not lost.
  if (!is_known(listener, finding->oracle, finding->signature) &&
      !board_add_finding(board, finding, board_last_path(board), &error))
    harness_quit(&error);
}

static void post_note(Listener *listener, const Note *note) {
  board_add_note(((Harness *)listener)->board, note->reason);
}

static void post_check(Listener *listener, size_t oracle, uint64_t identity) {
  board_add_check(((Harness *)listener)->board, oracle, identity);
}

static void post_feature(Listener *listener, uint32_t slot) {
  mark_feature(listener, slot);
  board_add_feature(((Harness *)listener)->board, slot);
}

static bool join_campaign(Harness *harness, CrawlfuzzError *error) {
  const char *folder = g_getenv("CRAWLFUZZ_BOARD");
  const char *worker = g_getenv("CRAWLFUZZ_WORKER");
  if (!folder || !worker)
    return true;
  harness->listener = (Listener){.finding = spool_finding,
                                 .dismiss = dismiss_finding,
                                 .note = post_note,
                                 .checked = post_check,
                                 .feature = post_feature};
  harness->board = board_open(folder, harness->session, error);
  if (g_getenv("CRAWLFUZZ_STANDBY"))
    harness->standby = standby_new(harness->board);
  return harness->board &&
         board_join(harness->board, (unsigned)strtoul(worker, nullptr, 10),
                    error);
}

// Either way -----------------------------------------------------------------

void harness_open(Harness *harness, uint8_t *features) {
  CrawlfuzzError error;
  SessionOptions options = session_options_import();
  *harness = (Harness){
      .listener = {.finding = abort_at_finding,
                   .dismiss = is_known,
                   .feature = mark_feature},
      .session = session_open(&options, &error),
      .known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
      .reads_files = g_getenv("CRAWLFUZZ_FILES") != nullptr,
  };
  harness->features = features;
  session_options_clear(&options);
  const char *known = g_getenv("CRAWLFUZZ_KNOWN");
  if (!harness->session || !join_campaign(harness, &error) ||
      (known && !known_add(harness->known, known, &error)))
    harness_quit(&error);
}

static void run_file(Harness *harness, Text file) {
  CrawlfuzzError error;
  g_autoptr(GString) text = import_file(harness->session, "-", file, &error);
  if (text)
    run_job(harness->session, &(Job){.kind = INPUT_TEXT,
                                     .data = {text->str, text->len},
                                     .listener = &harness->listener});
}

// Statements that fail test little, and their mutants fail too.
static uint64_t cost_of(const CrawlfuzzCounts *counts) {
  constexpr uint64_t failure_weight = 20;
  uint64_t failed = counts->statements - counts->statements_ok;
  return counts->work +
         counts->work * failure_weight * failed / MAX(counts->statements, 1);
}

void harness_run(Harness *harness, CrawlfuzzText input) {
  if (harness->reads_files) {
    run_file(harness, input);
    return;
  }
  if (harness->standby && !standby_admits(harness->standby, input))
    return;
  CrawlfuzzError error;
  if (harness->board && !board_begin_run(harness->board, input, &error))
    harness_quit(&error);
  if (harness->tracker)
    tracker_start(harness->tracker, input);
  const Outcome *outcome = run_job(
      harness->session, &(Job){.data = input, .listener = &harness->listener});
  if (harness->tracker)
    leads_end_path(tracker_leads(harness->tracker), cost_of(&outcome->counts));
  if (harness->board)
    board_end_run(harness->board, &outcome->counts);
}
