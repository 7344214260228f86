// The `crawlfuzz` command: finds the subcommand and runs it.

#include "harness/cli/options.h"

#include <errno.h>
#include <string.h>

static void print_overview(FILE *out) {
  fputs("Usage: crawlfuzz COMMAND [OPTION...]\n\n"
        "A structure-aware fuzzer for SQL engines, JSON parsers and SAT "
        "solvers.\n\nCommands:\n",
        out);
  for (const Command *const *command = commands; *command; command++)
    fprintf(out, "  %-13s %s\n", (*command)->name, (*command)->summary);
  fputs("\n'crawlfuzz COMMAND --help' gives its options and an example.\n"
        "Exit status: 0 nothing found, 1 something found, 2 wrong usage or "
        "input.\n",
        out);
}

static Status run_command(const Command *command, int count, char **arguments,
                          CrawlfuzzError *error) {
  Options options;
  Status status = STATUS_CLEAN;
  if (!options_parse(&options, command, count, arguments, error))
    status = STATUS_ERROR;
  else if (options_given(&options, "help"))
    options_print_help(command);
  else
    status = command->run(&options, error);
  options_clear(&options);
  return status;
}

static Status dispatch(int count, char **arguments, CrawlfuzzError *error) {
  const char *name = arguments[0];
  if (!strcmp(name, "help") && count == 2)
    return dispatch(2, (char *[]){arguments[1], "--help", nullptr}, error);
  if (!strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help")) {
    print_overview(stdout);
    return STATUS_CLEAN;
  }
  if (!strcmp(name, "--version")) {
    puts("crawlfuzz " CRAWLFUZZ_VERSION);
    return STATUS_CLEAN;
  }
  for (const Command *const *command = commands; *command; command++)
    if (!strcmp(name, (*command)->name))
      return run_command(*command, count, arguments, error);
  crawlfuzz_fail(error, "no command '%s'; see 'crawlfuzz --help'", name);
  return STATUS_ERROR;
}

int main(int count, char **arguments) {
  if (count < 2) {
    print_overview(stderr);
    return STATUS_ERROR;
  }
  CrawlfuzzError error = {""};
  Status status = dispatch(count - 1, arguments + 1, &error);
  if (fflush(stdout) || ferror(stdout)) {
    crawlfuzz_fail(&error, "cannot write the output: %s", strerror(errno));
    status = STATUS_ERROR;
  }
  if (status == STATUS_ERROR)
    fprintf(stderr, "crawlfuzz: %s\n", error.message);
  return (int)status;
}
