// Reads a command's arguments, and prints its help, from one table.

#ifndef HARNESS_CLI_OPTIONS_H
#define HARNESS_CLI_OPTIONS_H

#include "harness/cli/cli.h"

// `arguments[0]` is the command's name. After --help, nothing is required.
bool options_parse(Options *options, const Command *command, int count,
                   char **arguments, CrawlfuzzError *error);
void options_clear(Options *options);
void options_print_help(const Command *command);

#endif
