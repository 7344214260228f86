// Whole files, with errors that name them.

#ifndef HARNESS_CORE_FILES_H
#define HARNESS_CORE_FILES_H

#include "crawlfuzz.h"

#include <glib.h>

// "-" is standard input. Free `contents->data` with g_free; it ends in a NUL.
bool files_read(const char *name, CrawlfuzzText *contents,
                CrawlfuzzError *error);
// Replaces the file atomically.
bool files_write(const char *name, CrawlfuzzText contents,
                 CrawlfuzzError *error);
// Makes the folder and its parents if need be.
bool files_make_folder(const char *name, CrawlfuzzError *error);

#endif
