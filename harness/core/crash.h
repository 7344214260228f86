// Catching a process's death, and naming the fault behind it.

#ifndef HARNESS_CORE_CRASH_H
#define HARNESS_CORE_CRASH_H

#include "grammar/arena.h"

enum { CRASH_MAX_FRAMES = 128 };

typedef struct {
  int size;
  void *frames[CRASH_MAX_FRAMES]; // innermost first
} Stack;

// From now on, fatal signals call `handler` once, on a stack of its own. So do
// SIGPROF after `cpu_seconds` and, much later, SIGALRM for a process that
// sleeps. Zero seconds is no limit.
void crash_catch(void (*handler)(int), double cpu_seconds);
bool crash_is_timeout(int signal_number);
// Writes to standard error, as a handler may.
void crash_say(CrawlfuzzText words);
// The stack that the signal interrupted. Call it from the handler itself.
void crash_capture(Stack *stack);
// Whether its innermost frame is the C library's.
bool crash_is_in_libc(const Stack *stack);

// What a forked child left behind.
typedef struct {
  int status; // as waitpid gives it
  Stack stack;
  CrawlfuzzText output;
} Death;

// The finding, but for its input and reproducer. `explain` asks for source
// names, which take a while to look up.
CrawlfuzzFinding crash_describe(const Death *death, bool explain, Arena *arena);

#endif
