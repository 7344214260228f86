// Whole files and folders, with errors that name them.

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

// The full names of what is in a folder, sorted, hidden ones left out.
GPtrArray *files_list(const char *name);
// The same for the files below it, at any depth. A file lists itself.
GPtrArray *files_list_below(const char *name);

bool files_move(const char *name, const char *place, CrawlfuzzError *error);
// Removes it and all below it, as far as it can.
void files_remove(const char *name);

// The full name of a file that comes with crawlfuzz, or NULL if it is missing.
char *files_beside_program(const char *name, CrawlfuzzError *error);
// A handle for dlsym, or NULL. The library stays loaded: a fuzzing engine may
// hold on to its counters.
void *files_load_library(const char *file, CrawlfuzzError *error);
// What follows the name's last dot, in lower case. It may be empty.
char *files_ending(const char *name);

#endif
