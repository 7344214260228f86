// Runs one input through a session's target and collects what it says.

#ifndef HARNESS_CORE_RUN_H
#define HARNESS_CORE_RUN_H

#include "harness/core/session.h"

typedef enum {
  INPUT_PATH,
  INPUT_TEXT,    // the target's own text, for its `check`
  INPUT_FINDING, // for its `replay`, or else its `check` of the finding's input
} InputKind;

typedef struct {
  size_t line, column;
  const char *reason;
} Note;

// Hears of a run as it goes. Embed it as the first member of your state. Any
// callback may be NULL, and none may keep its arguments.
typedef struct Listener Listener;
struct Listener {
  void (*finding)(Listener *listener, const CrawlfuzzFinding *finding);
  bool (*dismiss)(Listener *listener, const char *oracle,
                  const char *signature);
  void (*note)(Listener *listener, const Note *note);
  void (*echo)(Listener *listener, CrawlfuzzText line);
  void (*step)(Listener *listener, CrawlfuzzText step);
  void (*checked)(Listener *listener, size_t oracle, uint64_t identity);
  // `slot` is below FEATURE_SLOTS (feature.h).
  void (*feature)(Listener *listener, uint32_t slot);
  // After the last feature of each frame of a path.
  void (*frame_ended)(Listener *listener, bool succeeded);
};

typedef struct {
  InputKind kind;
  CrawlfuzzText data;              // the path or the text
  const CrawlfuzzFinding *finding; // for INPUT_FINDING
  // Runs this oracle alone. A name that is no oracle, such as "crash", leaves
  // the session's choice.
  const char *oracle;
  bool without_oracles; // none runs, so only a crash or hang can show
  bool explain;         // asks for causes and details
  bool times_steps;     // with `explain`, the time limit is for each step
  FILE *echo;           // also gets each echoed line, flushed at once
  // Gets the findings, notes and echoes instead of the outcome.
  Listener *listener;
} Job;

// It lives until the session's next run, so copy what a later job refers to.
typedef struct {
  const CrawlfuzzFinding *findings; // no string in them is NULL
  size_t finding_count;
  const Note *notes;
  size_t note_count;
  CrawlfuzzText echo; // lines with their newlines, or the last exact text
  CrawlfuzzCounts counts;
  uint64_t checks;
  const char *error; // why the job could not be run, or NULL
} Outcome;

const Outcome *run_job(Session *session, const Job *job);

// The same in a forked child. If that dies, the last finding is a
// CRAWLFUZZ_CRASH of oracle "crash"; if it takes more than `cpu_seconds`, a
// CRAWLFUZZ_HANG of oracle "hang". Its input and reproducer are the job's text
// or the lines echoed so far, its summary is the signal, assertion or sanitizer
// message, and its details are "stack" and "output".
const Outcome *run_isolated(Session *session, const Job *job,
                            double cpu_seconds);

// The same without the fork, several times as fast: it jumps out of a crash or
// hang. What that damaged stays so, and `exit` ends the process. So this is
// for a process that is thrown away, and whose results are confirmed.
const Outcome *run_recklessly(Session *session, const Job *job,
                              double cpu_seconds);

#endif
