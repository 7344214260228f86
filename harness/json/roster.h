// Chooses and loads the parsers under test.

#ifndef HARNESS_JSON_ROSTER_H
#define HARNESS_JSON_ROSTER_H

#include "harness/json/parser.h"

// The JsonParsers of `--lib` and `--parsers`; with neither, all built-in ones.
GPtrArray *json_roster_open(const CrawlfuzzOptions *options,
                            CrawlfuzzError *error);

#endif
