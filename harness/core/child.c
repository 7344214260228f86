#include "harness/core/child.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

void child_tie(pid_t parent, int death_signal) {
  prctl(PR_SET_PDEATHSIG, death_signal);
  if (getppid() != parent) // it died before that
    _exit(EXIT_FAILURE);
}

pid_t child_fork(int death_signal) {
  pid_t parent = getpid();
  fflush(nullptr);
  pid_t child = fork();
  if (!child)
    child_tie(parent, death_signal);
  return child;
}

bool child_wait(pid_t child, int *status) {
  while (child > 0 && waitpid(child, status, 0) < 0)
    if (errno != EINTR)
      return false;
  return child > 0;
}
