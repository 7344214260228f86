#include "harness/core/standby.h"

#include <glib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

enum {
  // A fork takes a few milliseconds, and a death loses the work since the last.
  // So forks come more rarely the longer the worker has lived.
  SHORTEST_PAUSE = G_USEC_PER_SEC / 10,
  LONGEST_PAUSE = 10 * G_USEC_PER_SEC,
  PAUSES_PER_LIFE = 16,
  // A fork inherits any damage that has not shown yet, and lacks the thread
  // with which libFuzzer watches memory.
  MOST_DEATHS = 1000,
  MOST_KILOBYTES = 2 << 20,
};

struct Standby {
  Board *board;
  pid_t campaign, sleeper;
  int64_t due;       // in the process's CPU time
  int64_t earliest;  // that this can be by the clock, which is cheaper to read
  int64_t fuse_lit;  // when, by the clock; 0 if this process has none
  GHashTable *fatal; // hashes of the inputs that predecessors died in
};

Standby *standby_new(Board *board) {
  Standby *standby = g_new(Standby, 1);
  *standby = (Standby){.board = board,
                       .campaign = getppid(),
                       .fatal = g_hash_table_new(nullptr, nullptr)};
  return standby;
}

// It starts from zero in a fork.
static int64_t cpu_time(void) {
  struct timespec time;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

static void *key_of(CrawlfuzzText input) {
  return GSIZE_TO_POINTER(XXH3_64bits(input.data, input.size));
}

// Only the two signals below wake it; with the campaign gone, it exits.
static void sleep_until_needed(const Standby *standby, pid_t worker) {
  enum { NEW_PARENT = SIGUSR2 };
  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, STANDBY_WAKE);
  sigaddset(&awaited, NEW_PARENT);
  prctl(PR_SET_PDEATHSIG, NEW_PARENT);
  do {
    pid_t parent = getppid();
    if (parent != worker && parent != standby->campaign)
      _exit(EXIT_SUCCESS);
  } while (sigwaitinfo(&awaited, nullptr) != STANDBY_WAKE);

  prctl(PR_SET_PDEATHSIG, SIGTERM);
  sigtimedwait(&awaited, nullptr, &(struct timespec){});
  if (getppid() != standby->campaign)
    _exit(EXIT_SUCCESS);
}

// Like fork, but the child returns only once it has taken the worker's place.
static pid_t fork_sleeper(const Standby *standby) {
  sigset_t all, before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  struct itimerval alarm; // libFuzzer's, for hangs
  getitimer(ITIMER_REAL, &alarm);
  pid_t worker = getpid(), sleeper = fork();
  if (!sleeper) {
    sleep_until_needed(standby, worker);
    // libFuzzer still counts this input's time from before the sleep.
    alarm.it_value = alarm.it_interval;
    setitimer(ITIMER_REAL, &alarm, nullptr);
  }
  sigprocmask(SIG_SETMASK, &before, nullptr);
  return sleeper;
}

static void appoint(Standby *standby, pid_t sleeper) {
  board_set_standby(standby->board, sleeper);
  if (standby->sleeper > 0) {
    kill(standby->sleeper, SIGKILL);
    waitpid(standby->sleeper, nullptr, 0);
  }
  standby->sleeper = sleeper;
}

static bool is_worn_out(const Standby *standby) {
  guint deaths = g_hash_table_size(standby->fatal);
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return deaths > MOST_DEATHS || (deaths && usage.ru_maxrss > MOST_KILOBYTES);
}

static void renew(Standby *standby) {
  pid_t sleeper = 0;
  while (!is_worn_out(standby) && !(sleeper = fork_sleeper(standby))) {
    standby->sleeper = 0;
    standby->fuse_lit = 0;
    g_hash_table_add(standby->fatal, key_of(board_last_path(standby->board)));
  }
  appoint(standby, sleeper);
  if (!sleeper)
    _exit(EXIT_FAILURE); // the campaign starts a fresh worker
  int64_t now = cpu_time();
  standby->due =
      now + CLAMP(now / PAUSES_PER_LIFE, SHORTEST_PAUSE, LONGEST_PAUSE);
}

// libFuzzer's handlers call malloc, so they never end if the process was inside
// it. A crash therefore gets half a second, and a hang a little more than
// libFuzzer's own timeout.
static struct {
  timer_t timer;
  struct sigaction engines[NSIG]; // the handlers that ours stand in front of
} fuse;

static void shorten_fuse(int number, siginfo_t *info, void *context) {
  timer_settime(fuse.timer, 0,
                &(struct itimerspec){.it_value.tv_nsec = 500000000}, nullptr);
  fuse.engines[number].sa_sigaction(number, info, context);
}

static void lay_fuse(void) {
  timer_create(
      CLOCK_MONOTONIC,
      &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL},
      &fuse.timer);
  static const int crashes[] = {SIGABRT, SIGSEGV, SIGBUS};
  for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++) {
    struct sigaction action;
    sigaction(crashes[i], nullptr, &action);
    if (!(action.sa_flags & SA_SIGINFO) || action.sa_sigaction == shorten_fuse)
      continue;
    fuse.engines[crashes[i]] = action;
    action.sa_sigaction = shorten_fuse;
    sigaction(crashes[i], &action, nullptr);
  }
}

static void light_fuse(Standby *standby, int64_t now) {
  enum { GRACE_SECONDS = 3 };
  if (now - standby->fuse_lit < G_USEC_PER_SEC)
    return;
  if (!standby->fuse_lit)
    lay_fuse();
  standby->fuse_lit = now;
  struct itimerval alarm; // it rings twice in a timeout
  getitimer(ITIMER_REAL, &alarm);
  time_t period = alarm.it_interval.tv_sec;
  timer_settime(fuse.timer, 0,
                &(struct itimerspec){
                    .it_value.tv_sec = period ? 3 * period + GRACE_SECONDS : 0},
                nullptr);
}

static bool is_due(Standby *standby, int64_t now) {
  if (now < standby->earliest)
    return false;
  standby->earliest = now + standby->due - cpu_time();
  return standby->earliest <= now;
}

bool standby_admits(Standby *standby, CrawlfuzzText input) {
  if (is_due(standby, g_get_monotonic_time()))
    renew(standby);
  light_fuse(standby, g_get_monotonic_time());
  if (!g_hash_table_size(standby->fatal) ||
      !g_hash_table_contains(standby->fatal, key_of(input)))
    return true;
  // The next inputs are mutants of this one, and may well be fatal too.
  standby->due = standby->earliest = 0;
  return false;
}
