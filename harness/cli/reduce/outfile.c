#include "harness/cli/reduce/outfile.h"

#include "harness/core/files.h"

#include <errno.h>
#include <unistd.h>

// It is checked at once, since a reduction can take long.
bool outfile_open(Outfile *output, const char *name, CrawlfuzzError *error) {
  *output = (Outfile){.name = name};
  if (g_str_equal(name, "-"))
    return true;
  if (g_file_test(name, G_FILE_TEST_IS_DIR))
    return crawlfuzz_fail(error, "%s is a folder; give --out a file", name);
  bool exists = g_file_test(name, G_FILE_TEST_EXISTS);
  if (exists && !g_file_test(name, G_FILE_TEST_IS_REGULAR))
    return true;
  // Replacing a link would leave its file as it was.
  char *real = realpath(name, nullptr);
  output->file = real ? real : g_strdup(name);
  g_autofree char *folder = g_path_get_dirname(output->file);
  return !access(folder, W_OK) ||
         crawlfuzz_fail(error, "cannot write %s: %s", name, strerror(errno));
}

void outfile_close(Outfile *output) { g_free(output->file); }

void outfile_step(const Outfile *output, Text bytes) {
  CrawlfuzzError ignored;
  if (output->file)
    files_write(output->file, bytes, &ignored);
}

bool outfile_finish(Outfile *output, Text bytes, CrawlfuzzError *error) {
  if (output->file)
    return files_write(output->file, bytes, error);
  FILE *stream =
      g_str_equal(output->name, "-") ? stdout : fopen(output->name, "we");
  bool written = stream &&
                 fwrite(bytes.data, 1, bytes.size, stream) == bytes.size &&
                 !fflush(stream);
  if (!written)
    crawlfuzz_fail(error, "cannot write %s: %s", output->name, strerror(errno));
  if (stream && stream != stdout)
    fclose(stream);
  return written;
}
