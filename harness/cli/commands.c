// Every command, in the order of the help.

#include "harness/cli/cli.h"

const Command *const commands[] = {
    NULL,
};
