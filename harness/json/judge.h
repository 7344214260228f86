// Puts one document before every parser, and reports how they differ from the
// reference.

#ifndef HARNESS_JSON_JUDGE_H
#define HARNESS_JSON_JUDGE_H

#include "harness/json/difference.h"

typedef struct {
  GPtrArray *parsers;
  char *id; // --id, or NULL
  GArray *found;
  GString *kind;
} JsonJudge;

// A document, and how it was made.
typedef struct {
  const JsonReading *reading;
  const char *origin; // NULL for a user's own text
  size_t mutation;    // its number, from 1; 0 if the document is intact
  size_t kept;        // how many earlier mutations it keeps
  JsonEdit edit;
} JsonCase;

const CrawlfuzzOracle *json_oracle(size_t index);

// Each kind of difference is reported once for a parser, until this is called.
void json_judge_forget(JsonJudge *judge);
// Returns whether every parser accepted the document.
bool json_judge(JsonJudge *judge, CrawlfuzzRun *run, const JsonCase *given);

// The parsers' answers must be those for this case.
void json_report(const JsonJudge *judge, CrawlfuzzRun *run,
                 const JsonCase *given, const JsonParser *parser,
                 JsonDifference difference);

#endif
