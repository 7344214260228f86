#include "harness/core/files.h"

#include <errno.h>
#include <string.h>

enum { MAX_FILE_MEGABYTES = 1024 };

static bool read_stream(FILE *stream, const char *name, GString *bytes,
                        CrawlfuzzError *error) {
  char block[1 << 16];
  size_t size = 0;
  while ((size = fread(block, 1, sizeof block, stream))) {
    if (bytes->len + size > (size_t)MAX_FILE_MEGABYTES << 20)
      return crawlfuzz_fail(error, "%s: larger than %d MB; split it", name,
                            MAX_FILE_MEGABYTES);
    g_string_append_len(bytes, block, (gssize)size);
  }
  return !ferror(stream) ||
         crawlfuzz_fail(error, "%s: %s", name, strerror(errno));
}

bool files_read(const char *name, CrawlfuzzText *contents,
                CrawlfuzzError *error) {
  *contents = (CrawlfuzzText){0};
  FILE *stream = strcmp(name, "-") ? fopen(name, "rbe") : stdin;
  if (!stream)
    return crawlfuzz_fail(error, "%s: %s", name, strerror(errno));
  GString *bytes = g_string_new(NULL);
  bool whole = read_stream(stream, name, bytes, error);
  if (stream != stdin)
    fclose(stream);
  contents->size = whole ? bytes->len : 0;
  contents->data = g_string_free(bytes, !whole);
  return whole;
}

bool files_write(const char *name, CrawlfuzzText contents,
                 CrawlfuzzError *error) {
  g_autoptr(GError) failure = NULL;
  return g_file_set_contents(name, contents.data, (gssize)contents.size,
                             &failure) ||
         crawlfuzz_fail(error, "%s", failure->message);
}

bool files_make_folder(const char *name, CrawlfuzzError *error) {
  return !g_mkdir_with_parents(name, 0777) ||
         crawlfuzz_fail(error, "cannot make the folder %s: %s", name,
                        strerror(errno));
}
