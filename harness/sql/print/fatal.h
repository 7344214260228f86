// The reproducer of a crash or hang, which may have struck in a statement that
// an oracle made up.

#ifndef HARNESS_SQL_PRINT_FATAL_H
#define HARNESS_SQL_PRINT_FATAL_H

#include "crawlfuzz.h"

// The target's `amend`.
void sql_amend_fatal(void *self, CrawlfuzzRun *run, CrawlfuzzFinding *finding);

#endif
