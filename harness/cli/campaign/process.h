// Child processes that die with us, however we die, and the CPU time they use.

#ifndef HARNESS_CLI_CAMPAIGN_PROCESS_H
#define HARNESS_CLI_CAMPAIGN_PROCESS_H

#include "crawlfuzz.h"

#include <sys/types.h>

// From now on signals wait for `process_wait`, and we adopt our children's
// orphans, so that their time is counted too.
void process_supervise(void);
// Sleeps until a child ends, at the longest for `seconds`. Returns false if the
// user has asked us to stop.
bool process_wait(double seconds);

// Like fork.
pid_t process_fork(void);
// Starts a program, with its output going to the file `log`.
bool process_spawn(char **arguments, char **environment, const char *log,
                   pid_t *pid, CrawlfuzzError *error);
// Whether it is a child of ours that has not ended.
bool process_is_child(pid_t pid);
// Asks the child to end, kills it if it has not within a second, and reaps it.
void process_stop(pid_t pid);

typedef struct {
  pid_t pid;
  int status; // as from `wait`
  double cpu_seconds;
} Ending;

// Reaps a child that has ended, if there is one.
bool process_reap(Ending *ending);
// Whether someone ended it, as opposed to its exiting or crashing.
bool process_was_stopped(Ending ending);

// Of the process and all its descendants, running or reaped.
double process_cpu_seconds(pid_t pid);
// How many cores we may run on.
unsigned process_core_count(void);
// A clock that never jumps.
double process_now(void);

#endif
