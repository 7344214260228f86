#include "harness/core/files.h"
#include "grammar/file.h"
#include "harness/core/words.h"

#include <dlfcn.h>
#include <errno.h>
#include <ftw.h>
#include <string.h>

bool files_read(const char *name, CrawlfuzzText *contents,
                CrawlfuzzError *error) {
  constexpr unsigned megabytes = 256;
  return file_read_up_to(megabytes, name, contents, error);
}

bool files_write(const char *name, CrawlfuzzText contents,
                 CrawlfuzzError *error) {
  g_autoptr(GError) failure = nullptr;
  return g_file_set_contents(name, contents.data, (gssize)contents.size,
                             &failure) ||
         crawlfuzz_fail(error, "%s", failure->message);
}

bool files_make_folder(const char *name, CrawlfuzzError *error) {
  return !g_mkdir_with_parents(name, 0777) ||
         crawlfuzz_fail(error, "cannot make the folder %s: %s", name,
                        strerror(errno));
}

GPtrArray *files_list(const char *name) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GDir) listing = g_dir_open(name, 0, nullptr);
  const char *entry = nullptr;
  while (listing && (entry = g_dir_read_name(listing)))
    if (entry[0] != '.')
      g_ptr_array_add(names, g_build_filename(name, entry, nullptr));
  g_ptr_array_sort(names, words_order);
  return names;
}

static void add_files(GPtrArray *files, const char *name) {
  if (g_file_test(name, G_FILE_TEST_IS_REGULAR)) {
    g_ptr_array_add(files, g_strdup(name));
    return;
  }
  g_autoptr(GPtrArray) entries = files_list(name);
  for (guint i = 0; i < entries->len; i++) {
    const char *entry = entries->pdata[i];
    // A link to a folder could lead in a circle.
    if (!g_file_test(entry, G_FILE_TEST_IS_SYMLINK) ||
        !g_file_test(entry, G_FILE_TEST_IS_DIR))
      add_files(files, entry);
  }
}

GPtrArray *files_list_below(const char *name) {
  GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
  add_files(files, name);
  return files;
}

bool files_move(const char *name, const char *place, CrawlfuzzError *error) {
  return !rename(name, place) ||
         crawlfuzz_fail(error, "cannot write %s: %s", place, g_strerror(errno));
}

static int remove_entry(const char *name, const struct stat *, int,
                        struct FTW *) {
  remove(name);
  return 0;
}

void files_remove(const char *name) {
  enum { OPEN_FOLDERS = 8 };
  nftw(name, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

char *files_beside_program(const char *name, CrawlfuzzError *error) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", nullptr);
  g_autofree char *home = g_path_get_dirname(program);
  g_autofree char *file = g_build_filename(home, name, nullptr);
  if (g_file_test(file, G_FILE_TEST_EXISTS))
    return g_steal_pointer(&file);
  crawlfuzz_fail(
      error,
      "there is no %s beside %s; build everything, as scripts/build does", name,
      program);
  return nullptr;
}

void *files_load_library(const char *file, CrawlfuzzError *error) {
  g_autofree char *path = g_canonicalize_filename(file, nullptr);
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (!library)
    crawlfuzz_fail(error, "cannot load %s; give the path of a shared library",
                   dlerror());
  return library;
}

char *files_ending(const char *name) {
  const char *dot = strrchr(name, '.');
  return g_ascii_strdown(dot ? dot + 1 : "", -1);
}
