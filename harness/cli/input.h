// A file from the command line, be it a path, a finding or a user's own text,
// with the session that can run it.

#ifndef HARNESS_CLI_INPUT_H
#define HARNESS_CLI_INPUT_H

#include "harness/cli/cli.h"
#include "harness/core/record.h"
#include "harness/core/run.h"

typedef struct {
  const char *name;
  Job job;        // its kind, and its data or finding
  Record *record; // of a finding; its `path` may be of an older grammar
  Session *session;
  char *contents;
} Input;

// Reads `name`, which may also be a finding's folder. What is neither a record,
// nor a path with a header, nor named with a target's extension is taken as
// `otherwise`. Text is converted and loses its BOM. The options decide the
// session; a finding, or the file's extension, fills in what they leave open.
//
// `input` is zeroed, or holds an earlier file, whose session is kept if it
// fits.
bool input_open(Input *input, const char *name, InputKind otherwise,
                const SessionOptions *options, CrawlfuzzError *error);
void input_close(Input *input);

// A path, unless the options say that any bytes are a user's file.
InputKind input_default_kind(const Options *options);

typedef Status InputVisitor(Input *input, const Options *options,
                            CrawlfuzzError *error);

// Opens and visits each operand, also after an error. Returns the worst status.
Status input_each(const Options *options, InputKind otherwise,
                  InputVisitor *visit, CrawlfuzzError *error);

#endif
