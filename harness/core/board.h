// What the workers of a campaign tell it, through a folder that they share:
//
//   board              counters, mapped by all; they add up across restarts
//   worker-N           the input that worker N is running, mapped by it
//   spool/TOKEN-NxX.pb the record of the Nth finding with a signature
//   spool/lost-X.path  an input that a worker died or was killed in
//
// A harness is a worker when CRAWLFUZZ_BOARD names the folder and
// CRAWLFUZZ_WORKER gives its number. It then spools findings and carries on.
// Spooled files appear atomically; ignore names with other endings. The
// campaign deletes each once it has dealt with it.

#ifndef HARNESS_CORE_BOARD_H
#define HARNESS_CORE_BOARD_H

#include "harness/core/session.h"
#include "harness/core/signature.h"

#include <sys/types.h>

typedef struct Board Board;

// Makes the folder and its files if need be. The counters start afresh if they
// were of another grammar or list of oracles, so open it before the workers do.
Board *board_open(const char *folder, const Session *session,
                  CrawlfuzzError *error);
void board_close(Board *board);

typedef struct {
  uint64_t checks;
  uint64_t distinct_checks; // estimated, to about 1%
  uint64_t failures;        // findings before any deduplication
} OracleTotals;

typedef struct {
  uint64_t runs;
  CrawlfuzzCounts counts;
  OracleTotals all, oracles[MAX_ORACLES];
  uint64_t features; // different ones seen
} BoardTotals;

BoardTotals board_totals(const Board *board);

typedef struct {
  char reason[112];
  uint64_t count;
} BoardNote;

// The commonest reasons given to `crawlfuzz_note`, commonest first. Returns how
// many it stored.
size_t board_notes(const Board *board, BoardNote *notes, size_t limit);

// Whether a statement that succeeded used the rule's alternative.
bool board_used(const Board *board, uint32_t rule, uint32_t alternative);

// How often workers have met a signature.
uint64_t board_hits(const Board *board, Token token);
// A rare bug may hide behind a common one's signature. So its findings are
// spooled whenever few of them wait, and its 1st, 2nd, 4th, 8th... in any case.
// This says that one has left the spool.
void board_make_room(Board *board, Token token);

// Spools the input that a dead worker was running, if any. A worker does this
// for its predecessor, since AFL++ replaces them unseen.
bool board_rescue(Board *board, unsigned worker, CrawlfuzzError *error);
// The standby that a dead worker left (standby.h), or 0. It is told only once.
pid_t board_take_standby(Board *board, unsigned worker);

// For workers --------------------------------------------------------------

bool board_join(Board *board, unsigned worker, CrawlfuzzError *error);
// These two go around each run. The counters are updated at the end.
bool board_begin_run(Board *board, CrawlfuzzText path, CrawlfuzzError *error);
void board_end_run(Board *board, const CrawlfuzzCounts *counts);
// The input that this worker, or its predecessor, began last.
CrawlfuzzText board_last_path(const Board *board);
void board_set_standby(Board *board, pid_t standby);

void board_add_check(Board *board, size_t oracle, uint64_t identity);
void board_add_note(Board *board, const char *reason);
void board_add_feature(Board *board, uint32_t slot);
// Counts the finding and returns true, unless it is one to spool.
bool board_dismiss(Board *board, const char *oracle, const char *signature);
// Counts it, and spools it with its path if it is one to spool.
bool board_add_finding(Board *board, const CrawlfuzzFinding *finding,
                       CrawlfuzzText path, CrawlfuzzError *error);

#endif
