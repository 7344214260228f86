// The commands, in the order of the help.

#include "harness/cli/cli.h"

// clang-format off
#ifdef WITH_TOOLS
#define TOOLS(X) X(crawl) X(equiv) X(disambiguate) X(witness)
#else
#define TOOLS(X)
#endif
#define COMMANDS(X)                                                            \
  X(fuzz) X(check) X(replay) X(print) X(reduce) X(bisect) X(import) X(export)  \
  X(triage) X(merge) X(gate) X(report)                                         \
  TOOLS(X)
// clang-format on

#define DECLARATION(name) extern const Command command_##name;
COMMANDS(DECLARATION)

#define ADDRESS(name) &command_##name,
const Command *const commands[] = {COMMANDS(ADDRESS) nullptr};
