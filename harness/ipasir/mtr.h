// Incremental Monkey's .mtr files: a magic number, then calls, each an opcode
// byte and its little-endian payload.

#ifndef HARNESS_IPASIR_MTR_H
#define HARNESS_IPASIR_MTR_H

#include "harness/ipasir/trace.h"

#define MTR_MAGIC "\x01\x00\x95\xf2"
enum { MTR_MAGIC_SIZE = sizeof MTR_MAGIC - 1 };

bool mtr_has_magic(CrawlfuzzText file);
// Appends the file's calls. A permissive reading makes sense of any bytes.
bool mtr_read(Trace *trace, const char *name, CrawlfuzzText file,
              bool permissive, CrawlfuzzError *error);
GString *trace_as_mtr(const Trace *trace);

#endif
