#include "grammar/file.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

static bool read_stream(unsigned megabytes, FILE *stream, const char *name,
                        GString *bytes, CrawlfuzzError *error) {
  char block[1 << 16];
  size_t size = 0;
  while ((size = fread(block, 1, sizeof block, stream))) {
    if (bytes->len + size > (size_t)megabytes << 20)
      return crawlfuzz_fail(error, "%s: larger than %u MB; split it", name,
                            megabytes);
    g_string_append_len(bytes, block, (gssize)size);
  }
  return !ferror(stream) ||
         crawlfuzz_fail(error, "%s: %s", name, strerror(errno));
}

bool file_read_up_to(unsigned megabytes, const char *name,
                     CrawlfuzzText *contents, CrawlfuzzError *error) {
  *contents = (CrawlfuzzText){};
  FILE *stream = strcmp(name, "-") ? fopen(name, "rbe") : stdin;
  if (!stream)
    return crawlfuzz_fail(error, "%s: %s", name, strerror(errno));
  GString *bytes = g_string_new(nullptr);
  bool whole = read_stream(megabytes, stream, name, bytes, error);
  if (stream != stdin)
    fclose(stream);
  contents->size = whole ? bytes->len : 0;
  contents->data = g_string_free(bytes, !whole);
  return whole;
}
