// A finding with all that it takes to run it again: the file finding.pb.

#ifndef HARNESS_CORE_RECORD_H
#define HARNESS_CORE_RECORD_H

#include "harness/core/run.h"

#include <glib.h>

#define RECORD_FILE "finding.pb"

typedef struct {
  CrawlfuzzFinding finding;
  SessionOptions options; // the target, libraries, settings and so on
  const char *subject;
  CrawlfuzzText path;   // empty if the finding came from text
  uint64_t fingerprint; // of the path's grammar
} Record;

// A view that borrows from its arguments.
Record record_of(const Session *session, const CrawlfuzzFinding *finding,
                 CrawlfuzzText path);

// The job that looks for the record's fault again: on its text, or for a target
// that has no text, on its path. It borrows from the record.
Job record_job(const Record *record, const Session *session);

// Replaces the file atomically.
bool record_save(const Record *record, const char *file, CrawlfuzzError *error);
// The bytes of the file. Free them with g_free.
CrawlfuzzText record_pack(const Record *record);
// Whether the bytes start as a record does, whole or not.
bool record_is(CrawlfuzzText bytes);

// These three return a record that owns its contents; its texts end in a NUL.
// A damaged, truncated or newer file is an error, which mentions `name`.
Record *record_load(const char *file, CrawlfuzzError *error);
Record *record_unpack(CrawlfuzzText bytes, const char *name,
                      CrawlfuzzError *error);
Record *record_copy(const Record *record);
void record_free(Record *record);

// An empty array that owns the records put into it.
GPtrArray *records_new(void);
// Adds every finding.pb below the folder `name`, or the record in that file.
bool records_load(GPtrArray *records, const char *name, CrawlfuzzError *error);

#endif
