#include "harness/core/crash.h"
#include "grammar/text.h"

#include <dlfcn.h>
#include <errno.h>
#include <glib.h>
#include <math.h>
#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unwind.h>

// Catching -------------------------------------------------------------------

static void start_timer(__itimer_which_t timer, double seconds) {
  double whole = 0;
  double fraction = modf(MIN(seconds, 1e8), &whole);
  struct itimerval once = {
      .it_value = {(time_t)whole, (suseconds_t)(fraction * 1e6)}};
  setitimer(timer, &once, nullptr);
}

void crash_catch(void (*handler)(int), double cpu_seconds) {
  static char room[1 << 18];
  sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, nullptr);

  struct sigaction action = {.sa_handler = handler,
                             .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND)};
  const int fatal[] = {SIGSEGV, SIGBUS,  SIGILL,  SIGFPE,
                       SIGABRT, SIGTRAP, SIGPROF, SIGALRM};
  for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
    sigaction(fatal[i], &action, nullptr);

  start_timer(ITIMER_PROF, cpu_seconds);
  // On a busy machine a healthy process may get little of the clock's time.
  start_timer(ITIMER_REAL, cpu_seconds > 0 ? 20 * cpu_seconds + 10 : 0);
}

void crash_say(Text words) {
  [[maybe_unused]] ssize_t written =
      write(STDERR_FILENO, words.data, words.size);
}

bool crash_is_timeout(int signal_number) {
  return signal_number == SIGPROF || signal_number == SIGALRM;
}

// Unlike backtrace, this loads no library on its first use, which could hang
// after a crash in malloc.
static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context,
                                     void *data) {
  Stack *stack = data;
  int interrupted = 0;
  uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
  if (interrupted)
    stack->size = 0; // the frames so far are the handler's
  // A return address lies past its call, perhaps in the next function.
  stack->frames[stack->size++] = (void *)(address - !interrupted);
  return stack->size < CRASH_MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void crash_capture(Stack *stack) {
  stack->size = 0;
  _Unwind_Backtrace(add_frame, stack);
}

// Naming frames --------------------------------------------------------------

typedef struct {
  const char *module;
  size_t offset;
  const char *function; // its name, or else where it starts
  const char *source;   // file and line, or NULL
} Frame;

enum { SHOWN_FRAMES = 16, CAUSE_FRAMES = 2 };

static const char *base_name(const char *file) {
  const char *slash = strrchr(file, '/');
  return slash ? slash + 1 : file;
}

bool crash_is_in_libc(const Stack *stack) {
  Dl_info info;
  return dladdr(stack->frames[0], &info) &&
         g_str_has_prefix(base_name(info.dli_fname), "libc.so");
}

// Leaves out the C library and the C++ one, where the fault seldom is.
static bool locate(void *address, Frame *frame, Arena *arena) {
  Dl_info info;
  if (!dladdr(address, &info))
    return false;
  const char *module = base_name(info.dli_fname);
  if (g_str_has_prefix(module, "libc.so") ||
      g_str_has_prefix(module, "libstdc++.so"))
    return false;

  // Unwind tables know where functions start, even in a stripped library.
  char *start = _Unwind_FindEnclosingFunction((char *)address + 1);
  char *base = info.dli_fbase;
  *frame = (Frame){info.dli_fname, (size_t)((char *)address - base),
                   info.dli_sname, nullptr};
  if (!frame->function)
    frame->function = arena_printf(arena, "%s+%#zx", module,
                                   start ? (size_t)(start - base) : 0)
                          .data;
  return true;
}

static char **run_addr2line(const Frame *frames, size_t count) {
  // The program's own name is as it was typed, and may be relative.
  g_autofree char *file = strcmp(frames->module, program_invocation_name)
                              ? g_strdup(frames->module)
                              : g_file_read_link("/proc/self/exe", nullptr);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add_many(builder, "addr2line", "-Cfs", "-e", file, nullptr);
  for (size_t i = 0; i < count; i++) {
    g_autofree char *offset = g_strdup_printf("%#zx", frames[i].offset);
    g_strv_builder_add(builder, offset);
  }
  g_auto(GStrv) arguments = g_strv_builder_end(builder);
  g_autofree char *output = nullptr;
  g_spawn_sync(nullptr, arguments, nullptr,
               G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, nullptr,
               nullptr, &output, nullptr, nullptr, nullptr);
  return g_strsplit(output ? output : "", "\n", -1);
}

static void look_up_sources(Frame *frames, size_t count, Arena *arena) {
  for (size_t first = 0, end = 0; first < count; first = end) {
    while (end < count && frames[end].module == frames[first].module)
      end++;
    g_auto(GStrv) lines = run_addr2line(frames + first, end - first);
    char **line = lines;
    for (size_t i = first; i < end && line[0] && line[1]; i++, line += 2) {
      // Without a source, the name is only that of the nearest exported symbol.
      if (*line[1] == '?' || *line[1] == ':')
        continue;
      frames[i].function = arena_printf(arena, "%s", line[0]).data;
      frames[i].source = arena_printf(arena, "%s", line[1]).data;
    }
  }
}

// Which frame of a runaway recursion is innermost is chance, so the stack is
// cut to start at the lowest address that recurs.
static int find_recursion(const Stack *stack) {
  int best = -1;
  for (int i = 0; stack->size == CRASH_MAX_FRAMES && i < stack->size / 2; i++)
    for (int j = stack->size / 2; j < stack->size; j++)
      if (stack->frames[i] == stack->frames[j] &&
          (best < 0 ||
           (uintptr_t)stack->frames[i] < (uintptr_t)stack->frames[best]))
        best = i;
  return best;
}

// Describing -----------------------------------------------------------------

// The last line that has the marker, from there on; NULL if none has.
static const char *find_message(Text output, const char *marker, Arena *arena) {
  const char *last = nullptr;
  const char *end = output.data + output.size;
  for (const char *at = output.data;
       (at = memmem(at, (size_t)(end - at), marker, strlen(marker))); at++)
    last = at;
  return last ? arena_copy(arena, last, strcspn(last, "\n")).data : nullptr;
}

static const char *describe_end(const Death *death, Arena *arena) {
  static const char summary[] = "SUMMARY: ";
  const char *report = find_message(death->output, summary, arena);
  if (report)
    return report + strlen(summary);
  if (WIFEXITED(death->status))
    return arena_printf(arena, "exited with status %d",
                        WEXITSTATUS(death->status))
        .data;
  int number = WTERMSIG(death->status);
  const char *assertion =
      number == SIGABRT ? find_message(death->output, "Assertion `", arena)
                        : nullptr;
  return assertion ? assertion
                   : arena_printf(arena, "SIG%s", sigabbrev_np(number)).data;
}

static Text list_frames(const Frame *frames, size_t count, Arena *arena) {
  g_autoptr(GString) list = g_string_new(nullptr);
  for (const Frame *frame = frames; frame < frames + count; frame++) {
    g_string_append_printf(list, "#%td %s", frame - frames, frame->function);
    if (frame->source)
      g_string_append_printf(list, " %s", frame->source);
    g_string_append_printf(list, " (%s+%#zx)\n", base_name(frame->module),
                           frame->offset);
  }
  return arena_copy(arena, list->str, list->len);
}

static const char *name_fault(const char *end, const Frame *frames,
                              size_t count, Arena *arena) {
  const char *name = end;
  for (size_t i = 0; i < count; i++)
    name = arena_printf(arena, "%s %s %s", name, i ? "from" : "in",
                        frames[i].function)
               .data;
  return name;
}

CrawlfuzzFinding crash_describe(const Death *death, bool explain,
                                Arena *arena) {
  bool hung =
      WIFSIGNALED(death->status) && crash_is_timeout(WTERMSIG(death->status));
  int recursion = find_recursion(&death->stack);
  bool overflowed = recursion >= 0 && WIFSIGNALED(death->status) &&
                    WTERMSIG(death->status) == SIGSEGV;
  const char *end = hung         ? "no answer in the time allowed"
                    : overflowed ? "stack overflow"
                                 : describe_end(death, arena);

  Frame frames[SHOWN_FRAMES];
  size_t count = 0;
  for (int i = overflowed ? recursion : 0;
       i < death->stack.size && count < SHOWN_FRAMES; i++)
    count += locate(death->stack.frames[i], &frames[count], arena);

  // Where the clock stops a hang is chance, so its stack names nothing.
  size_t telling = hung ? 0 : count;
  const char *signature = name_fault(end, frames, MIN(telling, 1), arena);
  if (explain)
    look_up_sources(frames, count, arena);

  CrawlfuzzDetail *details = ARENA_NEW(arena, CrawlfuzzDetail, 2);
  details[0] = (CrawlfuzzDetail){"stack", list_frames(frames, count, arena)};
  details[1] = (CrawlfuzzDetail){"output", death->output};
  return (CrawlfuzzFinding){
      .severity = hung ? CRAWLFUZZ_HANG : CRAWLFUZZ_CRASH,
      .oracle = hung ? "hang" : "crash",
      .summary = name_fault(end, frames, MIN(telling, 1), arena),
      .signature = signature,
      .cause = name_fault(end, frames,
                          MIN(telling, overflowed ? 1 : CAUSE_FRAMES), arena),
      .details = details,
      .detail_count = 2,
  };
}
