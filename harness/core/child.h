// Forked processes that end when their parent does, however it dies.

#ifndef HARNESS_CORE_CHILD_H
#define HARNESS_CORE_CHILD_H

#include <sys/types.h>

// Like fork. The child gets `death_signal` when the parent dies.
pid_t child_fork(int death_signal);
// The same tie, for a child that other code has just forked.
void child_tie(pid_t parent, int death_signal);

// Like waitpid, but no signal interrupts it. False if the fork had failed.
bool child_wait(pid_t child, int *status);

#endif
