#include "harness/cli/reduce/tester.h"
#include "harness/core/child.h"
#include "harness/core/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KILLED = 128 + SIGKILL };

// A program in the user's folder must be found from the scratch folder too.
static char *script_for(const char *command) {
  size_t length = g_file_test(command, G_FILE_TEST_IS_REGULAR)
                      ? strlen(command)
                      : strcspn(command, " \t");
  g_autofree char *word = g_strndup(command, length);
  const char *rest = command + length;
  if (!g_file_test(word, G_FILE_TEST_IS_REGULAR) ||
      (*rest && !strchr(word, '/')))
    return g_strdup(command);
  g_autofree char *program = g_canonicalize_filename(word, nullptr);
  g_autofree char *quoted = g_shell_quote(program);
  return g_strconcat(quoted, *rest ? rest : " \"$1\"", nullptr);
}

Tester tester_new(const char *command, const char *file, double seconds) {
  return (Tester){.script = script_for(command),
                  .name = g_path_get_basename(file),
                  .seconds = g_strdup_printf("%f", seconds)};
}

void tester_free(Tester *tester) {
  g_free(tester->script);
  g_free(tester->name);
  g_free(tester->seconds);
}

// `timeout` gives the command a process group, and ends all of it when the time
// is up or when we die.
[[noreturn]] static void be_child(const Tester *tester, const char *folder,
                                  const char *file, bool loud) {
  int output = loud ? STDERR_FILENO : open("/dev/null", O_WRONLY | O_CLOEXEC);
  dup2(open(file, O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  if (!chdir(folder))
    execlp("timeout", "timeout", "--signal=KILL", tester->seconds, "sh", "-c",
           tester->script, "sh", file, nullptr);
  _exit(127);
}

static bool run_in(Tester *tester, const char *folder, Text candidate,
                   bool loud) {
  g_autofree char *file = g_build_filename(folder, tester->name, nullptr);
  g_autoptr(GError) failure = nullptr;
  if (!g_file_set_contents_full(file, candidate.data, (gssize)candidate.size,
                                G_FILE_SET_CONTENTS_NONE, 0600, &failure))
    return crawlfuzz_fail(&tester->why, "%s", failure->message);
  pid_t child = child_fork(SIGTERM);
  if (!child)
    be_child(tester, folder, file, loud);
  int status = 0;
  if (!child_wait(child, &status))
    return crawlfuzz_fail(&tester->why, "cannot run the test: %s",
                          strerror(errno));
  tester->status =
      WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return true;
}

// Each run has its own folder, so that none is judged by another's leavings.
static bool run(Tester *tester, Text candidate, bool loud) {
  if (tester->broken)
    return false;
  g_autoptr(GError) failure = nullptr;
  g_autofree char *folder = g_dir_make_tmp("crawlfuzz-XXXXXX", &failure);
  tester->broken =
      !(folder ? run_in(tester, folder, candidate, loud)
               : crawlfuzz_fail(&tester->why, "%s", failure->message));
  if (folder)
    files_remove(folder);
  return !tester->broken && !tester->status;
}

bool tester_accepts(Tester *tester, Text candidate) {
  return run(tester, candidate, false);
}

bool tester_check(Tester *tester, Text input, CrawlfuzzError *error) {
  if (tester_accepts(tester, input))
    return true;
  if (tester->broken)
    return crawlfuzz_fail(error, "%s", tester->why.message);
  if (tester->status == KILLED)
    return crawlfuzz_fail(error,
                          "the test was killed on the whole input; if it "
                          "is that slow, raise --timeout");
  if (run(tester, input, true))
    return crawlfuzz_fail(error,
                          "the test gave two answers for the same input; "
                          "it must be repeatable");
  return crawlfuzz_fail(
      error,
      "the test exits %d on the whole input. It must exit 0 "
      "while the fault shows, and it runs in a scratch folder "
      "that holds only %s, which is also \"$1\"",
      tester->status, tester->name);
}
