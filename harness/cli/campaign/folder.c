#include "harness/cli/campaign/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static const char *below(Folder *folder, const char *name) {
  return arena_printf(&folder->arena, "%s/%s", folder->root, name).data;
}

Folder *folder_new(const char *root) {
  Folder *folder = g_new0(Folder, 1);
  g_autofree char *absolute = g_canonicalize_filename(root, nullptr);
  folder->root = arena_printf(&folder->arena, "%s", absolute).data;
  folder->corpus = below(folder, "corpus");
  folder->grammar = below(folder, "grammar");
  folder->findings = below(folder, "findings");
  folder->differences = below(folder, "differences");
  folder->stats = below(folder, "stats.json");
  folder->report = below(folder, "report.html");
  folder->report_data = below(folder, "report.json");
  folder->work = below(folder, "work");
  folder->spool = below(folder, "work/spool");
  folder->aside = below(folder, "work/aside");
  folder->lock = -1;
  return folder;
}

void folder_free(Folder *folder) {
  if (folder->lock >= 0)
    close(folder->lock);
  arena_free(&folder->arena);
  g_free(folder);
}

bool folder_expect_campaign(const Folder *folder, CrawlfuzzError *error) {
  return g_file_test(folder->stats, G_FILE_TEST_EXISTS) ||
         crawlfuzz_fail(error,
                        "%s has no stats.json; give a folder that "
                        "'crawlfuzz fuzz --out' wrote",
                        folder->root);
}

// Children do not inherit a POSIX lock, so it ends exactly when we do.
static bool lock(Folder *folder, CrawlfuzzError *error) {
  const char *name = below(folder, "work/lock");
  folder->lock = open(name, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  struct flock whole = {.l_type = F_WRLCK};
  if (folder->lock >= 0 && !fcntl(folder->lock, F_SETLK, &whole))
    return true;
  if (folder->lock < 0 || fcntl(folder->lock, F_GETLK, &whole))
    return crawlfuzz_fail(error, "%s: %s", name, g_strerror(errno));
  return crawlfuzz_fail(error,
                        "%s is in use by another campaign (process %d); stop "
                        "that, or give another --out",
                        folder->root, whole.l_pid);
}

bool folder_claim(Folder *folder, CrawlfuzzError *error) {
  return files_make_folder(folder->root, error) &&
         files_make_folder(folder->spool, error) && lock(folder, error) &&
         files_make_folder(folder->aside, error) &&
         files_make_folder(folder->corpus, error) &&
         files_make_folder(folder->findings, error);
}

bool folder_set_aside(const Folder *folder, const char *file,
                      CrawlfuzzError *error) {
  g_autofree char *name = g_path_get_basename(file);
  g_autofree char *place = g_build_filename(folder->aside, name, nullptr);
  return files_move(file, place, error) ||
         !g_file_test(file, G_FILE_TEST_EXISTS);
}
