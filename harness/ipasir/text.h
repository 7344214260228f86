// Traces as text, a call on each line:
//
//   add 1 -2 0      assume -1 3      solve      solve 20
//   havoc_init 7    havoc 7

#ifndef HARNESS_IPASIR_TEXT_H
#define HARNESS_IPASIR_TEXT_H

#include "harness/ipasir/trace.h"

// Appends the text's calls. `name` is for the error.
bool trace_read_text(Trace *trace, const char *name, CrawlfuzzText text,
                     CrawlfuzzError *error);
// Moves `rest` past its next line that is not blank; NULL data at the end.
CrawlfuzzText trace_split_text(CrawlfuzzText *rest);

// Appends the names of the literals, each after a space.
void trace_write_literals(const Trace *trace, Literals literals, GString *out);
void trace_write_call(const Trace *trace, const Call *call, GString *out);
GString *trace_as_text(const Trace *trace);
// Incremental DIMACS, which has no havoc.
GString *trace_as_icnf(const Trace *trace);

static inline CrawlfuzzText trace_text_of(const GString *string) {
  return (CrawlfuzzText){string->str, string->len};
}

#endif
