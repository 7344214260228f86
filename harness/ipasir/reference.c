#include "harness/ipasir/reference.h"
#include "harness/ipasir/watchdog.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

// Several processes that share the flags may each have a child at once, so a
// child takes the flag of its parent's id.
enum { FLAGS = 1 << 16 };

bool sat_reference_open(SatReference *reference, const char *file,
                        CrawlfuzzError *error) {
  if (!sat_library_open(&reference->library, file, error))
    return false;
  reference->library.renumbers = true;
  void *flags = mmap(nullptr, FLAGS, PROT_READ | PROT_WRITE,
                     MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (flags == MAP_FAILED)
    return crawlfuzz_fail(error, "no shared memory: %s", g_strerror(errno));
  reference->flags = flags;
  return true;
}

void sat_reference_close(SatReference *reference) {
  if (reference->flags)
    munmap((void *)reference->flags, FLAGS);
}

bool sat_reference_died(SatReference *reference) {
  volatile bool *flag = &reference->flags[getpid() % FLAGS];
  bool died = *flag || (reference->at_work && *reference->at_work);
  *flag = false;
  reference->at_work = nullptr;
  watchdog_stop();
  return died;
}

void sat_reference_begin(SatReference *reference, const Trace *trace,
                         size_t milliseconds) {
  *reference = (SatReference){.library = reference->library,
                              .flags = reference->flags,
                              .at_work = &reference->flags[getppid() % FLAGS],
                              .trace = trace,
                              .milliseconds = milliseconds,
                              .next = trace_calls(trace)};
  *reference->at_work = false;
  watchdog_start();
}

void sat_reference_end(SatReference *reference) {
  *reference->at_work = true;
  if (reference->solver.library)
    sat_close(&reference->solver);
  *reference->at_work = false;
  watchdog_stop();
}

static void catch_up(SatReference *reference, const Call *solve) {
  SatSolver *solver = &reference->solver;
  if (!solver->library)
    *solver = sat_open(&reference->library, reference->trace);
  for (; reference->next < solve; reference->next++)
    if (reference->next->kind == CALL_ADD)
      sat_add(solver, trace_literals(reference->trace, reference->next));
  // The model is read up to this variable, which may be in no clause so far.
  int last = solve->variables;
  if (last > reference->declared)
    sat_add(solver, (Literals){(int[]){last, -last}, 2});
  reference->declared = last;
}

static Answer ask(SatReference *reference, const Call *solve,
                  Literals assumptions) {
  SatSolver *solver = &reference->solver;
  catch_up(reference, solve);
  sat_assume(solver, assumptions);
  int answer = 0;
  if (!sat_solve(solver, reference->milliseconds, &answer))
    return ANSWER_NONE;
  if (answer == ANSWER_UNSAT ||
      (answer == ANSWER_SAT &&
       sat_check_model(solver, solve, assumptions, &(SatFlaw){})))
    return (Answer)answer;
  reference->erred = true;
  return ANSWER_NONE;
}

Answer sat_reference_decide(SatReference *reference, const Call *solve,
                            Literals assumptions) {
  if (reference->gave_up)
    return ANSWER_NONE;
  *reference->at_work = true;
  Answer answer = ask(reference, solve, assumptions);
  *reference->at_work = false;
  reference->gave_up = !answer;
  return answer;
}
