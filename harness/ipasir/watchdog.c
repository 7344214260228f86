#include "harness/ipasir/watchdog.h"

#include <dlfcn.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unwind.h>

enum { TICK_MILLISECONDS = 4, GRACE_TICKS = 5 };

// A signal handler has no parameter to take this from.
static struct {
  pthread_t thread;
  sigjmp_buf escape;
  atomic_bool is_watching;
  atomic_long ticks_left, grace;
} watch;

static _Unwind_Reason_Code find_interrupted(struct _Unwind_Context *context,
                                            void *address) {
  int interrupted = 0;
  *(uintptr_t *)address = _Unwind_GetIPInfo(context, &interrupted);
  return interrupted ? _URC_END_OF_STACK : _URC_NO_REASON;
}

// Jumping out of the allocator would leave the heap in pieces.
static bool may_be_allocating(void) {
  void *address = nullptr;
  _Unwind_Backtrace(find_interrupted, &address);
  Dl_info place, allocator;
  return !dladdr(address, &place) || !dladdr((void *)malloc, &allocator) ||
         place.dli_fbase == allocator.dli_fbase;
}

static void tick(int signal_number) {
  if (!watch.is_watching)
    return;
  if (!pthread_equal(pthread_self(), watch.thread))
    pthread_kill(watch.thread, signal_number);
  else if (--watch.ticks_left < -watch.grace && !may_be_allocating())
    siglongjmp(watch.escape, 1);
}

static void set_period(suseconds_t milliseconds) {
  struct timeval period = {.tv_usec = 1000 * milliseconds};
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, nullptr);
}

void watchdog_start(void) {
  watch.thread = pthread_self();
  // With the signal never blocked, a jump has no mask to restore.
  sigaction(SIGVTALRM,
            &(struct sigaction){.sa_handler = tick,
                                .sa_flags = SA_RESTART | SA_NODEFER},
            nullptr);
  set_period(TICK_MILLISECONDS);
}

void watchdog_stop(void) {
  watch.is_watching = false;
  set_period(0);
}

int watchdog_is_due(void *) {
  return watch.is_watching && watch.ticks_left < 0;
}

WatchResult watchdog_solve(const SatLibrary *library, void *solver,
                           size_t milliseconds, int *answer) {
  if (sigsetjmp(watch.escape, false)) {
    watch.is_watching = false;
    return WATCH_ABANDONED;
  }
  watch.ticks_left = (long)(milliseconds / TICK_MILLISECONDS);
  watch.grace = library->set_terminate ? GRACE_TICKS : 0;
  watch.is_watching = milliseconds > 0;
  *answer = library->solve(solver);
  bool was_due = watchdog_is_due(nullptr);
  watch.is_watching = false;
  return was_due && !*answer ? WATCH_INTERRUPTED : WATCH_ANSWERED;
}
