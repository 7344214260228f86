#include "harness/cli/campaign/folder.h"
#include "harness/core/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <unistd.h>

static const char *below(Folder *folder, const char *name) {
  return arena_printf(&folder->arena, "%s/%s", folder->root, name).data;
}

Folder *folder_new(const char *root) {
  Folder *folder = g_new0(Folder, 1);
  g_autofree char *absolute = g_canonicalize_filename(root, NULL);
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
  g_autofree char *place = g_build_filename(folder->aside, name, NULL);
  return folder_move(file, place, error) ||
         !g_file_test(file, G_FILE_TEST_EXISTS);
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *folder_list(const char *name) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GDir) listing = g_dir_open(name, 0, NULL);
  const char *entry = NULL;
  while (listing && (entry = g_dir_read_name(listing)))
    if (entry[0] != '.')
      g_ptr_array_add(names, g_build_filename(name, entry, NULL));
  g_ptr_array_sort(names, compare_names);
  return names;
}

static void add_files(GPtrArray *files, const char *name) {
  if (g_file_test(name, G_FILE_TEST_IS_REGULAR)) {
    g_ptr_array_add(files, g_strdup(name));
    return;
  }
  g_autoptr(GPtrArray) entries = folder_list(name);
  for (guint i = 0; i < entries->len; i++) {
    const char *entry = entries->pdata[i];
    // A link to a folder could lead in a circle.
    if (!g_file_test(entry, G_FILE_TEST_IS_SYMLINK) ||
        !g_file_test(entry, G_FILE_TEST_IS_DIR))
      add_files(files, entry);
  }
}

GPtrArray *folder_list_files(const char *name) {
  GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
  add_files(files, name);
  return files;
}

bool folder_move(const char *name, const char *place, CrawlfuzzError *error) {
  return !rename(name, place) ||
         crawlfuzz_fail(error, "cannot write %s: %s", place, g_strerror(errno));
}

static int remove_entry(const char *name, const struct stat *status, int kind,
                        struct FTW *position) {
  (void)status, (void)kind, (void)position;
  return remove(name);
}

void folder_remove(const char *name) {
  enum { OPEN_FOLDERS = 8 };
  nftw(name, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
