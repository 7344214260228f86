// Reads a user's file, which may be a pipe or have no end.

#ifndef GRAMMAR_FILE_H
#define GRAMMAR_FILE_H

#include <crawlfuzz.h>

// "-" is standard input. The data ends in a NUL, and is freed with g_free.
bool file_read_up_to(unsigned megabytes, const char *name,
                     CrawlfuzzText *contents, CrawlfuzzError *error);

#endif
