// `crawlfuzz import`: users' text to seed paths.

#include "harness/core/import.h"
#include "grammar/path.h"
#include "harness/cli/show.h"
#include "harness/core/files.h"

#include <xxhash.h>

static size_t count_frames(Text path) {
  size_t count = 0;
  for (Text body = path_body(path), frame; path_next_frame(&body, &frame);)
    count++;
  return count;
}

// The hash keeps apart files of one name from different folders.
static char *name_path(const char *folder, const char *source, Text path) {
  g_autofree char *stem =
      g_path_get_basename(strcmp(source, "-") ? source : "input");
  char *dot = strrchr(stem, '.');
  if (dot && dot != stem)
    *dot = '\0';
  return g_strdup_printf("%s/%.200s-%08x.path", folder, stem,
                         XXH32(path.data, path.size, 0));
}

// A bare harness would abort on such a seed before it had begun to fuzz.
static bool fails(const Input *input, Text path, double timeout) {
  const Outcome *outcome =
      run_isolated(input->session, &(Job){.data = path}, timeout);
  for (size_t i = 0; i < outcome->finding_count; i++)
    if (outcome->findings[i].severity != CRAWLFUZZ_DIFFERENCE) {
      fprintf(stderr, "%s: left out, since it fails in %s: %s\n", input->name,
              input->session->subject, outcome->findings[i].summary);
      return true;
    }
  return false;
}

static void show_import(const Input *input, const char *file, size_t frames,
                        size_t unparsed, bool json) {
  if (json)
    show_json_line(
        json_pack("{so so sI sI}", "file", show_string_json(input->name),
                  "path", show_string_json(file), "statements",
                  (json_int_t)frames, "skipped", (json_int_t)unparsed));
  else
    printf("%s: %zu of %zu statements\n", file, frames, frames + unparsed);
}

static Status import_input(Input *input, const Options *options,
                           CrawlfuzzError *error) {
  if (input->job.kind == INPUT_PATH) {
    crawlfuzz_fail(error, "%s is a path already; copy it", input->name);
    return STATUS_ERROR;
  }
  Text text = input->record ? input->record->finding.input : input->job.data;
  g_autoptr(GArray) notes = import_notes_new();
  g_autoptr(GString) bytes = import_text(input->session, text, notes);
  for (size_t i = 0; i < notes->len; i++)
    show_note(input->name, &g_array_index(notes, Note, i));

  Text path = text_in(bytes);
  size_t frames = count_frames(path);
  if (!frames) {
    crawlfuzz_fail(error, "%s has nothing that the grammar of %s can parse",
                   input->name, input->session->target->name);
    return STATUS_ERROR;
  }
  if (options->skip_failing && fails(input, path, options->timeout))
    return STATUS_CLEAN;

  g_autofree char *file = name_path(options->out, input->name, path);
  if (!files_make_folder(options->out, error) ||
      !files_write(file, path, error))
    return STATUS_ERROR;
  show_import(input, file, frames, notes->len, options->json);
  return STATUS_CLEAN;
}

static Status import(const Options *options, CrawlfuzzError *error) {
  return input_each(options, INPUT_TEXT, import_input, error);
}

const Command command_import = {
    .name = "import",
    .usage = "FILE... --out DIR",
    .summary = "turn your own scripts, documents or traces into seed paths",
    .example = "echo 'CREATE TABLE t(a); SELECT a FROM t;' | crawlfuzz import "
               "- --out seeds",
    .run = import,
};
