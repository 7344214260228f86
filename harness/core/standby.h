// libFuzzer ends at a crash, and a new process would have to run the whole
// corpus again. So a worker keeps a sleeping fork of itself from a moment ago.
// When the worker dies, the campaign wakes that standby, which goes on from
// there and steps over the input that was fatal.

#ifndef HARNESS_CORE_STANDBY_H
#define HARNESS_CORE_STANDBY_H

#include "harness/core/board.h"

#include <signal.h>

// What the campaign sends to the process that `board_take_standby` names.
enum { STANDBY_WAKE = SIGUSR1 };

typedef struct Standby Standby;

// For a worker whose parent is the campaign, which must adopt orphans.
Standby *standby_new(Board *board);
// Call it before each input, and run that only if it returns true.
bool standby_admits(Standby *standby, CrawlfuzzText input);

#endif
