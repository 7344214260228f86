// A target that is open, with its grammar, its libraries and its oracles.

#ifndef HARNESS_CORE_SESSION_H
#define HARNESS_CORE_SESSION_H

#include "crawlfuzz.h"

enum { MAX_ORACLES = 64 };

// Ready for use when zeroed. Lists end in NULL, and may be NULL.
typedef struct {
  const char *target;  // a name from `crawlfuzz_targets`
  const char *oracles; // "a,b"; NULL for all
  char **grammars;     // a user's .g4 files, which may import the target's
  char **libraries;
  char **settings; // "name=value"
} SessionOptions;

typedef struct {
  SessionOptions options;  // a copy, with absolute file names
  char **finding_settings; // those that its findings keep
  const CrawlfuzzTarget *target;
  CrawlfuzzGrammar *grammar;
  void *self;
  const char *subject; // name and version of what is under test
  size_t oracle_count;
  uint64_t oracles; // a bit for each that is in use
  CrawlfuzzRun *run;
} Session;

Session *session_open(const SessionOptions *options, CrawlfuzzError *error);
void session_close(Session *session);

// Whether opening these options would give a session like this one.
bool session_fits(const Session *session, const SessionOptions *options);

// NULL names the default.
const CrawlfuzzTarget *session_find_target(const char *name,
                                           CrawlfuzzError *error);
// The grammar that a session with these options would have.
CrawlfuzzGrammar *session_load_grammar(const SessionOptions *options,
                                       CrawlfuzzError *error);
// The oracle's number, or `oracle_count`.
size_t session_find_oracle(const Session *session, const char *name);

// Harnesses and the mutator library take their options from CRAWLFUZZ_TARGET,
// _ORACLES, _GRAMMAR and _LIB (split at ':') and _SETTINGS (split at ';').
// Export works like g_environ_setenv. Clear frees what import allocated.
char **session_options_export(const SessionOptions *options,
                              char **environment);
SessionOptions session_options_import(void);
void session_options_clear(SessionOptions *options);

#endif
