// Every command, in the order of the help.

#include "harness/cli/cli.h"

extern const Command command_replay, command_print, command_check;
extern const Command command_import, command_bisect, command_crawl;

const Command *const commands[] = {
    &command_replay, &command_print, &command_check, &command_import,
    &command_bisect, &command_crawl, NULL,
};
