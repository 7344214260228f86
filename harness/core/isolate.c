// Runs a job in a forked child. The child writes what it hears to a file in
// memory, as it goes, and the parent plays that back once the child has ended.

#include "harness/core/child.h"
#include "harness/core/crash.h"
#include "harness/core/record.h"
#include "harness/core/run_state.h"

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

// The child keeps the file here, where its signal handler can find it.
enum { CHILD_EVENTS = 200 };
enum { KEPT_OUTPUT = 1 << 14 };

typedef enum {
  EVENT_FINDING, // a record
  EVENT_NOTE,    // its reason
  EVENT_ECHO,
  EVENT_STEP,
  EVENT_ERROR,
  EVENT_STACK,
  EVENT_END, // an Outcome, of which only the numbers mean anything
} EventKind;

// Its bytes follow it.
typedef struct {
  size_t kind, size;
  size_t line, column;
} Event;

// The child ------------------------------------------------------------------

typedef struct {
  Listener listener;
  const Session *session;
  double step_seconds; // or 0 if the limit is for the whole job
  gint64 restart_due;
} Sender;

static void send_event(Event event, const void *bytes) {
  struct iovec parts[] = {{&event, sizeof event}, {(void *)bytes, event.size}};
  if (writev(CHILD_EVENTS, parts, G_N_ELEMENTS(parts)) < 0)
    _exit(EXIT_FAILURE);
}

static void send_bytes(EventKind kind, const void *bytes, size_t size) {
  send_event((Event){.kind = kind, .size = size}, bytes);
}

static void send_finding(Listener *listener, const CrawlfuzzFinding *finding) {
  Record record = record_of(((Sender *)listener)->session, finding, (Text){});
  Text bytes = record_pack(&record);
  send_bytes(EVENT_FINDING, bytes.data, bytes.size);
  g_free((char *)bytes.data);
}

static void send_note(Listener *, const Note *note) {
  send_event(
      (Event){EVENT_NOTE, strlen(note->reason) + 1, note->line, note->column},
      note->reason);
}

static void send_echo(Listener *, Text line) {
  send_bytes(EVENT_ECHO, line.data, line.size);
}

static void send_stack_and_die(int signal_number) {
  Stack stack = {};
  crash_capture(&stack);
  send_bytes(EVENT_STACK, &stack, sizeof stack);
  prctl(PR_SET_DUMPABLE, 0); // a core dump for each step would stall a reducer
  raise(signal_number);
}

static void send_step(Listener *listener, Text step) {
  Sender *sender = (Sender *)listener;
  send_bytes(EVENT_STEP, step.data, step.size);
  // Restarting the timers for every step would cost more than most steps.
  gint64 now = g_get_monotonic_time();
  if (sender->step_seconds > 0 && now >= sender->restart_due) {
    crash_catch(send_stack_and_die, sender->step_seconds);
    sender->restart_due = now + G_TIME_SPAN_MILLISECOND * 10;
  }
}

[[noreturn]] static void be_child(Session *session, Job job,
                                  double cpu_seconds) {
  Sender sender = {{.finding = send_finding,
                    .note = send_note,
                    .echo = send_echo,
                    .step = send_step},
                   .session = session,
                   .step_seconds = job.times_steps ? cpu_seconds : 0};
  job.listener = &sender.listener;
  job.echo = nullptr;
  // Ctrl-C is for the parent to handle; it must not look like a crash.
  signal(SIGINT, SIG_IGN);
  crash_catch(send_stack_and_die, cpu_seconds);

  const Outcome *outcome = run_job(session, &job);
  if (outcome->error)
    send_bytes(EVENT_ERROR, outcome->error, strlen(outcome->error));
  send_bytes(EVENT_END, outcome, sizeof *outcome);
  _exit(EXIT_SUCCESS);
}

// The parent -----------------------------------------------------------------

// The last `limit` bytes of the file, and a NUL.
static Text read_tail(int file, size_t limit, Arena *arena) {
  size_t end = (size_t)MAX(lseek(file, 0, SEEK_END), 0);
  size_t size = MIN(end, limit);
  char *bytes = arena_take(arena, size + 1);
  size = (size_t)MAX(pread(file, bytes, size, (off_t)(end - size)), 0);
  bytes[size] = '\0';
  return (Text){bytes, size};
}

static void receive_finding(CrawlfuzzRun *run, Text bytes) {
  CrawlfuzzError error;
  Record *record = record_unpack(bytes, "the target's finding", &error);
  if (record)
    crawlfuzz_report(run, &record->finding);
  else
    run->outcome.error = arena_printf(&run->arena, "%s", error.message).data;
  record_free(record);
}

static void receive_totals(CrawlfuzzRun *run, Text bytes) {
  Outcome totals;
  memcpy(&totals, bytes.data, sizeof totals);
  run->outcome.counts = totals.counts;
  run->outcome.checks = totals.checks;
}

// Returns whether the child got to its end.
static bool receive_events(CrawlfuzzRun *run, Text events, Stack *stack) {
  Event event;
  while (events.size >= sizeof event) {
    memcpy(&event, events.data, sizeof event);
    if (event.size > events.size - sizeof event)
      break;
    Text bytes = {events.data + sizeof event, event.size};
    events.data += sizeof event + event.size;
    events.size -= sizeof event + event.size;

    switch ((EventKind)event.kind) {
    case EVENT_FINDING:
      receive_finding(run, bytes);
      break;
    case EVENT_NOTE:
      crawlfuzz_note(run, event.line, event.column, bytes.data);
      break;
    case EVENT_ECHO:
      crawlfuzz_echo(run, bytes);
      break;
    case EVENT_STEP:
      crawlfuzz_step(run, bytes);
      break;
    case EVENT_ERROR:
      run->outcome.error = arena_copy(&run->arena, bytes.data, bytes.size).data;
      break;
    case EVENT_STACK:
      memcpy(stack, bytes.data, sizeof *stack);
      break;
    case EVENT_END:
      receive_totals(run, bytes);
      return true;
    }
  }
  return false;
}

static void report_death(CrawlfuzzRun *run, const Death *death) {
  const Job *job = &run->job;
  CrawlfuzzFinding finding = crash_describe(death, job->explain, &run->arena);

  finding.input = job->kind == INPUT_PATH   ? text_in(run->echo)
                  : job->kind == INPUT_TEXT ? job->data
                                            : job->finding->input;
  finding.reproducer = finding.input;
  if (run->session->target->amend)
    run->session->target->amend(run->session->self, run, &finding);
  crawlfuzz_report(run, &finding);
}

// Returns false, with errno set, if there could be no child.
static bool run_child(Session *session, const Job *job, double cpu_seconds,
                      int events, int output) {
  pid_t child = events < 0 || output < 0 ? -1 : child_fork(SIGKILL);
  if (!child) {
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    dup2(events, CHILD_EVENTS);
    be_child(session, *job, cpu_seconds);
  }

  Death death = {};
  if (!child_wait(child, &death.status))
    return false;
  CrawlfuzzRun *run = session->run;
  if (!receive_events(run, read_tail(events, SIZE_MAX, &run->arena),
                      &death.stack)) {
    death.output = read_tail(output, KEPT_OUTPUT, &run->arena);
    report_death(run, &death);
  }
  return true;
}

const Outcome *run_isolated(Session *session, const Job *job,
                            double cpu_seconds) {
  CrawlfuzzRun *run = session->run;
  run_begin(run, job);
  int events = memfd_create("events", MFD_CLOEXEC);
  int output = memfd_create("output", MFD_CLOEXEC);
  if (!run_child(session, job, cpu_seconds, events, output))
    run->outcome.error =
        arena_printf(&run->arena, "cannot run a process: %s", strerror(errno))
            .data;
  close(events);
  close(output);
  return run_end(run);
}

// Without a child ------------------------------------------------------------

enum { MOST_REPRIEVES = 100 };

// A signal handler takes no context.
static struct {
  sigjmp_buf escape;
  Death death;
  bool keeps_output;
  unsigned reprieves;
} reckless;

static void escape_crash(int signal_number) {
  reckless.death.status = W_EXITCODE(0, signal_number);
  crash_capture(&reckless.death.stack);
  if (signal_number == SIGALRM)
    _exit(EXIT_FAILURE);
  // Jumping out of malloc would damage the heap, so wait a moment more.
  if (signal_number == SIGPROF && crash_is_in_libc(&reckless.death.stack) &&
      reckless.reprieves++ < MOST_REPRIEVES) {
    crash_catch(escape_crash, 0.001);
    return;
  }
  siglongjmp(reckless.escape, 1);
}

const Outcome *run_recklessly(Session *session, const Job *job,
                              double cpu_seconds) {
  if (!reckless.keeps_output) {
    dup2(memfd_create("output", 0), STDERR_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    reckless.keeps_output = true;
  }
  reckless.reprieves = 0;
  if (!sigsetjmp(reckless.escape, true)) {
    crash_catch(escape_crash, cpu_seconds);
    const Outcome *outcome = run_job(session, job);
    crash_catch(SIG_DFL, 0);
    return outcome;
  }
  crash_catch(SIG_DFL, cpu_seconds);
  CrawlfuzzRun *run = session->run;
  reckless.death.output = read_tail(STDERR_FILENO, KEPT_OUTPUT, &run->arena);
  report_death(run, &reckless.death);
  return run_end(run);
}
