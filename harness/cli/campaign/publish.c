#include "harness/cli/campaign/publish.h"
#include "harness/core/files.h"

#include <unistd.h>

// A whole replacement, inside the folder whose files it is about to replace.
constexpr char NEXT[] = ".next";

static bool write_file(const char *place, const char *name,
                       CrawlfuzzText contents, CrawlfuzzError *error) {
  g_autofree char *file = g_build_filename(place, name, nullptr);
  return files_write(file, contents, error);
}

static bool write_files(const Record *record, const char *place,
                        CrawlfuzzError *error) {
  const CrawlfuzzFinding *finding = &record->finding;
  const CrawlfuzzTarget *target =
      session_find_target(record->options.target, error);
  if (!target || !files_make_folder(place, error))
    return false;
  for (size_t i = 0; i < finding->file_count; i++)
    if (!write_file(place, finding->files[i].name, finding->files[i].value,
                    error))
      return false;
  g_autofree char *reproducer =
      g_strconcat("repro.", target->reproducer_extension, nullptr);
  g_autofree char *file = g_build_filename(place, RECORD_FILE, nullptr);
  return write_file(place, reproducer, finding->reproducer, error) &&
         write_file(place, "input.path", record->path, error) &&
         record_save(record, file, error);
}

bool publish_record(const Folder *folder, const Record *record,
                    const char *place, CrawlfuzzError *error) {
  g_autofree char *staged = g_build_filename(folder->work, "staged", nullptr);
  g_autofree char *parent = g_path_get_dirname(place);
  g_autofree char *next = g_build_filename(place, NEXT, nullptr);
  files_remove(staged);
  if (!write_files(record, staged, error) || !files_make_folder(parent, error))
    return false;
  bool replaces = g_file_test(place, G_FILE_TEST_EXISTS);
  if (!files_move(staged, replaces ? next : place, error))
    return false;
  publish_recover(place);
  return true;
}

void publish_recover(const char *place) {
  g_autofree char *next = g_build_filename(place, NEXT, nullptr);
  g_autoptr(GPtrArray) files = files_list(next);
  for (guint i = 0; i < files->len; i++) {
    g_autofree char *name = g_path_get_basename(files->pdata[i]);
    g_autofree char *file = g_build_filename(place, name, nullptr);
    rename(files->pdata[i], file);
  }
  rmdir(next);
}
