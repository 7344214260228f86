#include "harness/cli/campaign/process.h"
#include "harness/core/child.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static sigset_t awaited_signals(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

void process_supervise(void) {
  sigset_t signals = awaited_signals();
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

bool process_wait(double seconds) {
  sigset_t signals = awaited_signals();
  time_t whole = (time_t)seconds;
  struct timespec limit = {whole, (long)((seconds - (double)whole) * 1e9)};
  int signal = sigtimedwait(&signals, nullptr, &limit);
  return signal != SIGINT && signal != SIGTERM;
}

static void unblock_signals(void) {
  sigset_t signals = awaited_signals();
  sigprocmask(SIG_UNBLOCK, &signals, nullptr);
}

// SIGTERM rather than SIGKILL lets afl-fuzz free its shared memory.
static void tie_to(void *parent) {
  child_tie(*(pid_t *)parent, SIGTERM);
  unblock_signals();
}

pid_t process_fork(void) {
  pid_t child = child_fork(SIGTERM);
  if (!child)
    unblock_signals();
  return child;
}

bool process_spawn(char **arguments, char **environment, const char *log,
                   pid_t *pid, CrawlfuzzError *error) {
  int output = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (output < 0)
    return crawlfuzz_fail(error, "%s: %s", log, g_strerror(errno));
  g_autoptr(GError) failure = nullptr;
  pid_t parent = getpid();
  bool started = g_spawn_async_with_fds(
      nullptr, arguments, environment, G_SPAWN_DO_NOT_REAP_CHILD, tie_to,
      &parent, pid, -1, output, output, &failure);
  close(output);
  return started || crawlfuzz_fail(error, "%s", failure->message);
}

bool process_is_child(pid_t pid) {
  return pid > 0 && !waitpid(pid, nullptr, WNOHANG);
}

void process_stop(pid_t pid) {
  kill(pid, SIGTERM);
  for (double end = process_now() + 1; process_now() < end; g_usleep(1000))
    if (waitpid(pid, nullptr, WNOHANG))
      return;
  kill(pid, SIGKILL);
  waitpid(pid, nullptr, 0);
}

static double seconds_of(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

bool process_reap(Ending *ending) {
  struct rusage usage = {};
  ending->pid = wait4(-1, &ending->status, WNOHANG, &usage);
  ending->cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
  return ending->pid > 0;
}

bool process_was_stopped(Ending ending) {
  int signal = WIFSIGNALED(ending.status) ? WTERMSIG(ending.status) : 0;
  return signal == SIGKILL || signal == SIGTERM || signal == SIGINT ||
         signal == SIGHUP;
}

// The file's words after its last ')', since a program's name may hold spaces.
static char **read_words(const char *file) {
  g_autofree char *text = nullptr;
  if (!g_file_get_contents(file, &text, nullptr, nullptr))
    return g_new0(char *, 1);
  char *name_end = strrchr(text, ')');
  return g_strsplit(g_strstrip(name_end ? name_end + 1 : text), " ", -1);
}

double process_cpu_seconds(pid_t pid) {
  enum { UTIME = 11, CSTIME = 14 };
  g_autofree char *stat = g_strdup_printf("/proc/%d/stat", pid);
  g_auto(GStrv) fields = read_words(stat);
  double seconds = 0;
  for (guint i = UTIME; i <= CSTIME && i < g_strv_length(fields); i++)
    seconds +=
        g_ascii_strtod(fields[i], nullptr) / (double)sysconf(_SC_CLK_TCK);

  g_autofree char *list =
      g_strdup_printf("/proc/%d/task/%d/children", pid, pid);
  g_auto(GStrv) children = read_words(list);
  for (char **child = children; *child; child++)
    seconds += process_cpu_seconds((pid_t)g_ascii_strtoll(*child, nullptr, 10));
  return seconds;
}

double process_now(void) { return (double)g_get_monotonic_time() / 1e6; }

unsigned process_core_count(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores)
             ? g_get_num_processors()
             : (unsigned)CPU_COUNT(&cores);
}
