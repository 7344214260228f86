// A campaign's paths. The folder keeps the grammar that they are written in, so
// that they can be carried over to another: rendered with the old, parsed with
// the new.

#ifndef HARNESS_CLI_CAMPAIGN_CORPUS_H
#define HARNESS_CLI_CAMPAIGN_CORPUS_H

#include "grammar/grammar.h"
#include "harness/cli/campaign/folder.h"
#include "harness/core/session.h"

// A path is named by its contents, as libFuzzer does it.
char *corpus_name(Text path);
bool corpus_add(const char *corpus, Text path, CrawlfuzzError *error);
bool corpus_add_all(const char *corpus, const GPtrArray *paths,
                    CrawlfuzzError *error);

// The paths in or below `source`, as GBytes of the session's grammar. They may
// be of the grammar kept in `campaign`, or if that is NULL of the target's own.
GPtrArray *corpus_load(const char *source, const Folder *campaign,
                       const Session *session, CrawlfuzzError *error);
// One of those.
Text corpus_path(const GPtrArray *paths, guint index);

// Keeps the session's grammar, and carries the folder's paths over to it.
bool corpus_adopt_grammar(const Folder *folder, const Session *session,
                          CrawlfuzzError *error);

// Takes out an input that would stop every engine as it starts.
bool corpus_set_aside(const Folder *folder, Text path, CrawlfuzzError *error);

#endif
