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

#define ON_PATHS "fuzz replay print reduce triage"
#define ON_CAMPAIGNS "fuzz triage merge gate"
#define ON_TARGETS                                                             \
  ON_CAMPAIGNS " export replay print reduce check import bisect"
#define ON_ALL ON_TARGETS " report crawl equiv disambiguate witness"

const OptionRow option_table[] = {
    {"out", STRING("DIR", out), "fuzz triage merge",
     "the campaign's folder, which is resumed if it exists", NULL},
    {"out", STRING("DIR", out), "gate", "keep the findings and a report here",
     NULL},
    {"out", STRING("DIR", out), "export", "the folder for the texts", NULL},
    {"time", SECONDS(time), "fuzz triage", "stop after this long", NULL},
    {"runs", NUMBER(runs), "fuzz", "stop after about this many inputs", NULL},
    {"jobs", NUMBER(jobs), "fuzz triage gate",
     "how many cores to use (default all)", NULL},
    {"engine", STRING("NAME", engine), "fuzz", "libfuzzer or afl", "libfuzzer"},
    {"engine-option", LIST("ARGUMENT", engine_options), "fuzz",
     "pass this to the engine, as in --engine-option=-max_len=8192", NULL},
    {"mutation", STRING("KIND", mutation), "fuzz",
     "tree; as baselines, bytes (no grammar) or blind (no feedback)", "tree"},
    {"seeds", STRING("DIR", seeds), "fuzz",
     "add these paths to the corpus, not the built-in seeds", NULL},
    {"ignore", LIST("DIR", ignore), "fuzz triage gate",
     "known findings: a campaign, a finding or a folder of them", NULL},
    {"releases", LIST("PATTERN", releases), "fuzz triage gate",
     "other builds of the library, to try each finding on", NULL},
    {"timeout", SECONDS(timeout), ON_CAMPAIGNS " export",
     "time after which an input counts as a hang", "10"},

    {"out", STRING("DIR", out), "import", "the folder for the paths", NULL},
    {"skip-failing", FLAG(skip_failing), "import",
     "leave out files that show a fault, which would stop a bare engine", NULL},

    {"as", STRING("FORMAT", as), "print",
     "text, tree, json, c; sqllogictest for sql; icnf or mtr for ipasir",
     "text"},
    {"function-name", STRING("NAME", function_name), "print",
     "the name of the C function", "reproduce"},

    {"out", STRING("FILE", out), "reduce",
     "the result, replaced after each step; .pb, .path or .sql picks its form",
     NULL},
    {"test", STRING("COMMAND", test), "reduce",
     "your own judge, which exits 0 while the file \"$1\" still fails", NULL},
    {"rule", STRING("NAME", rule), "reduce",
     "with --grammar and --test: the rule that the text derives from", NULL},
    {"statement-reducer-max-steps", NUMBER(statement_steps), "reduce",
     "try at most this many ways to drop statements; 0 tries none", NULL},
    {"statement-reducer-max-time", SECONDS(statement_seconds), "reduce",
     "spend at most this long on that", NULL},
    {"ast-reducer-max-steps", NUMBER(ast_steps), "reduce",
     "try at most this many changes inside statements; 0 tries none", NULL},
    {"ast-reducer-max-time", SECONDS(ast_seconds), "reduce",
     "spend at most this long on that", NULL},

    {"crash-on-failure", FLAG(crash_on_failure), "replay",
     "abort at a finding, for a debugger or a fuzzer", NULL},

    {"rule", STRING("NAME", crawl.rule), "crawl",
     "where to start, if not at the grammar's own start", NULL},
    {"strategy", STRING("NAME", crawl.strategy), "crawl",
     "full, random or coverage", "random"},
    {"skip", LIST("A,B", crawl.skips), "crawl",
     "rules and tokens that no statement may use", NULL},
    {"limit", NUMBER(crawl.limit), "crawl",
     "stop after N statements; without it, random stops at 1000", NULL},
    {"format", STRING("NAME", crawl.format), "crawl",
     "text, jsonl or sqllogictest", NULL},
    {"out", LIST("[FORMAT:]FILE", crawl.outputs), "crawl",
     "write there, not to standard output (-); may be repeated", NULL},
    {"stats", FLAG(crawl.stats), "crawl",
     "print what the crawl used of the grammar", NULL},
    {"unique", FLAG(crawl.unique), "crawl", "leave out repeated statements",
     NULL},
    {"prefix", STRING("TEXT", crawl.prefix), "crawl",
     "put this before each statement", NULL},
    {"suffix", STRING("TEXT", crawl.suffix), "crawl",
     "put this after each statement", NULL},
    {"depth", NUMBER(crawl.depth), "crawl",
     "below N nested rules, take the shortest way out", NULL},
    {"size", NUMBER(crawl.size), "crawl",
     "random, coverage: nodes that a tree may have above the least", NULL},
    {"loops", STRING("LEAST..MOST", crawl.loops), "crawl",
     "full: the rounds of * and +", "1..1"},
    {"cycles", NUMBER(crawl.cycles), "crawl",
     "full: how often a rule may stand inside itself", "0"},
    {"count", FLAG(crawl.count), "crawl",
     "only print how many derivations a full crawl has", NULL},
    {"token", LIST("NAME=TEXT", crawl.tokens), "crawl",
     "always write this text for the token", NULL},
    {"predicate", LIST("CODE=true|false", crawl.predicates), "crawl",
     "the value of the predicates that hold this code", NULL},
    {"weight", LIST("RULE#LABEL=N", crawl.weights), "crawl",
     "an alternative's weight, by its label or number", NULL},

    {"timeout", SECONDS(timeout), "replay print reduce check import bisect",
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
    {"solve-timeout", SETTING("MS"), ON_TARGETS,
     "ipasir: CPU time for solving a small formula (default 100; 0 for any)",
     NULL},
    {"no-havoc", SETTING(NULL), ON_PATHS, "ipasir: make no havoc calls", NULL},
    {"parsers", SETTING("A,B"), ON_TARGETS,
     "json: the built-in parsers to test (default all, or none with --lib)",
     NULL},
    {"size", SETTING("BYTES"), ON_PATHS, "json: the size of each document",
     NULL},
    {"file", SETTING("FILE"), ON_PATHS, "json: the document to mutate", NULL},
    {"max-mutations", SETTING("N"), ON_PATHS,
     "json: mutations in a row before starting afresh (default 256)", NULL},
    {"id", SETTING("NAME"), ON_TARGETS,
     "json: also give each finding FuzzyJson's two files, under this name",
     NULL},

    {"seed", NUMBER(seed), ON_ALL, "the seed of random choices", NULL},
    {"json", FLAG(json), ON_ALL, "print results as JSON", NULL},
    {0},
};
