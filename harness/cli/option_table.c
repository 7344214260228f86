// Every option of every command, in the order of the help.

#include "harness/cli/option_table.h"
#include "harness/cli/cli.h"

#define FIELD(name) offsetof(Options, name)
#define FLAG(name) NULL, OPTION_FLAG, FIELD(name)
#define STRING(argument, name) argument, OPTION_STRING, FIELD(name)
#define NUMBER(name) "N", OPTION_NUMBER, FIELD(name)
#define SECONDS(name) "SECONDS", OPTION_SECONDS, FIELD(name)
#define LIST(argument, name) argument, OPTION_LIST, FIELD(name)
#define SETTING(argument) argument, OPTION_SETTING, FIELD(session.settings)

#define ON_TARGETS "fuzz replay print reduce check import triage bisect"
#define ON_ALL ON_TARGETS " report crawl equiv disambiguate witness"

const OptionRow option_table[] = {
    {"out", STRING("DIR", out), "import", "the folder for the paths", NULL},
    {"skip-failing", FLAG(skip_failing), "import",
     "leave out files that show a fault, which would stop a bare engine", NULL},

    {"as", STRING("FORMAT", as), "print",
     "text, tree, json, c; sqllogictest for sql; icnf or mtr for ipasir",
     "text"},
    {"function-name", STRING("NAME", function_name), "print",
     "the name of the C function", "reproduce"},

    {"crash-on-failure", FLAG(crash_on_failure), "replay",
     "abort at a finding, for a debugger or a fuzzer", NULL},

    {"timeout", SECONDS(timeout), "replay print check import bisect",
     "CPU time after which an input counts as a hang", "60"},

    {"target", STRING("NAME", session.target), ON_TARGETS,
     "what to test: sql (the default), json or ipasir", NULL},
    {"lib", LIST("FILE", session.libraries), ON_TARGETS,
     "the shared library under test; repeat it to compare several", NULL},
    {"oracles", STRING("A,B", session.oracles), ON_TARGETS,
     "use only these oracles", NULL},
    {"grammar", LIST("FILE", session.grammars), ON_TARGETS,
     "your own .g4 grammar, which may import the target's", NULL},
    {"set", LIST("NAME=VALUE", session.settings), ON_TARGETS,
     "any setting of the target", NULL},
    {"without", SETTING("FEATURE"), ON_TARGETS,
     "sql: leave a feature out; may be repeated", NULL},
    {"parse-permissive", SETTING(NULL), "replay print reduce check import",
     "ipasir: read any bytes as a .mtr trace", NULL},

    {"seed", NUMBER(seed), ON_ALL, "the seed of random choices", NULL},
    {"json", FLAG(json), ON_ALL, "print results as JSON", NULL},
    {0},
};
