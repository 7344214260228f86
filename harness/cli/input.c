#include "harness/cli/input.h"
#include "grammar/path.h"
#include "harness/core/files.h"
#include "harness/core/import.h"
#include "harness/core/words.h"

static bool has_magic(const CrawlfuzzTarget *target, Text bytes) {
  return target->magic.size && text_has_prefix(bytes, target->magic);
}

static const CrawlfuzzTarget *target_of_file(const char *name, Text bytes) {
  g_autofree char *extension = files_ending(name);
  const CrawlfuzzTarget *const *target = crawlfuzz_targets;
  while (*target && !has_magic(*target, bytes) &&
         !words_contain((*target)->extensions, extension))
    target++;
  return *target;
}

// The name of the target whose own grammar this is, or NULL.
static const char *target_of_fingerprint(const Session *previous,
                                         uint64_t fingerprint) {
  if (previous && previous->grammar->fingerprint == fingerprint)
    return previous->target->name;
  for (const CrawlfuzzTarget *const *target = crawlfuzz_targets; *target;
       target++) {
    CrawlfuzzError error;
    Grammar *grammar = grammar_from_text((*target)->grammar, &error);
    bool matches = grammar && grammar->fingerprint == fingerprint;
    g_clear_pointer(&grammar, grammar_free);
    if (matches)
      return (*target)->name;
  }
  return nullptr;
}

// Without its library a finding would seem fixed. But a record is data, so it
// may name only whole paths, and we say what it makes us load.
static bool adopt_libraries(const Input *input, SessionOptions *options,
                            CrawlfuzzError *error) {
  options->libraries = input->record->options.libraries;
  for (char **file = options->libraries; file && *file; file++) {
    if (!g_path_is_absolute(*file) || g_str_has_prefix(*file, "/proc/") ||
        !g_file_test(*file, G_FILE_TEST_IS_REGULAR))
      return crawlfuzz_fail(error,
                            "%s was found in %s (%s), which is not here; give "
                            "a library with --lib",
                            input->name, input->record->subject, *file);
    fprintf(stderr, "using the finding's library %s\n", *file);
  }
  return true;
}

static bool adopt_record(Input *input, Text bytes, SessionOptions *options,
                         CrawlfuzzError *error) {
  input->record = record_unpack(bytes, input->name, error);
  if (!input->record)
    return false;
  const Record *record = input->record;
  if (options->target && strcmp(options->target, record->options.target) != 0)
    return crawlfuzz_fail(error, "%s is a finding of the target %s, not %s",
                          input->name, record->options.target, options->target);
  input->job =
      (Job){.kind = INPUT_FINDING,
            .finding = &record->finding,
            .oracle = options->oracles ? nullptr : record->finding.oracle};
  options->target = record->options.target;
  if (!options->settings)
    options->settings = record->options.settings;
  // The recorded text runs without the grammar, which may be gone by now.
  char **grammars = record->options.grammars;
  if (!options->grammars && grammars &&
      g_file_test(*grammars, G_FILE_TEST_IS_REGULAR))
    options->grammars = grammars;
  return options->libraries || adopt_libraries(input, options, error);
}

// Decides the input's kind, and completes the options.
static bool recognize(Input *input, Text bytes, InputKind otherwise,
                      SessionOptions *options, CrawlfuzzError *error) {
  if (record_is(bytes) || g_str_has_suffix(input->name, ".pb"))
    return adopt_record(input, bytes, options, error);

  uint64_t fingerprint = 0;
  input->job = (Job){.kind = otherwise, .data = bytes};
  const CrawlfuzzTarget *target = target_of_file(input->name, bytes);
  if (path_fingerprint(bytes, &fingerprint)) {
    input->job.kind = INPUT_PATH;
    if (!options->target)
      options->target = target_of_fingerprint(input->session, fingerprint);
  } else if (target) {
    input->job.kind = INPUT_TEXT;
    if (!options->target)
      options->target = target->name;
  }
  return true;
}

static bool convert(Input *input, CrawlfuzzError *error) {
  GString *text =
      import_file(input->session, input->name, input->job.data, error);
  if (!text)
    return false;
  g_free(input->contents);
  input->job.data = text_in(text);
  input->contents = g_string_free(text, false);
  return true;
}

static bool prepare(Input *input, CrawlfuzzError *error) {
  const CrawlfuzzTarget *target = input->session->target;
  if (input->job.kind == INPUT_PATH)
    return path_check(input->job.data, input->session->grammar, input->name,
                      error);
  if (input->job.kind == INPUT_TEXT)
    return convert(input, error);
  const char *oracle = input->job.oracle;
  input->job = record_job(input->record, input->session);
  input->job.oracle = oracle;
  return input->job.kind == INPUT_PATH || target->check || target->replay ||
         crawlfuzz_fail(
             error,
             "%s was found with another grammar; give that with --grammar",
             input->name);
}

bool input_open(Input *input, const char *name, InputKind otherwise,
                const SessionOptions *options, CrawlfuzzError *error) {
  record_free(input->record);
  g_free(input->contents);
  *input = (Input){.name = name, .session = input->session};

  g_autofree char *record = g_build_filename(name, RECORD_FILE, nullptr);
  bool is_finding = g_file_test(record, G_FILE_TEST_EXISTS);
  if (!is_finding && g_file_test(name, G_FILE_TEST_IS_DIR))
    return crawlfuzz_fail(
        error, "%s is a folder, and not one finding's; name the files in it",
        name);
  Text bytes;
  if (!files_read(is_finding ? record : name, &bytes, error))
    return false;
  input->contents = (char *)bytes.data;

  SessionOptions wanted = *options;
  if (!recognize(input, bytes, otherwise, &wanted, error))
    return false;
  if (!input->session || !session_fits(input->session, &wanted)) {
    session_close(input->session);
    input->session = session_open(&wanted, error);
  }
  return input->session && prepare(input, error);
}

void input_close(Input *input) {
  session_close(input->session);
  record_free(input->record);
  g_free(input->contents);
  *input = (Input){};
}

InputKind input_default_kind(const Options *options) {
  return options_given(options, "parse-permissive") ? INPUT_TEXT : INPUT_PATH;
}

Status input_each(const Options *options, InputKind otherwise,
                  InputVisitor *visit, CrawlfuzzError *error) {
  Input input = {};
  Status worst = STATUS_CLEAN;
  for (char **name = options->operands; *name; name++) {
    CrawlfuzzError latest;
    bool opened =
        input_open(&input, *name, otherwise, &options->session, &latest);
    Status status = opened ? visit(&input, options, &latest) : STATUS_ERROR;
    if (status == STATUS_ERROR) {
      // The caller prints the last error. A bad option fails for every file.
      if (worst == STATUS_ERROR && strcmp(error->message, latest.message) != 0)
        fprintf(stderr, "crawlfuzz: %s\n", error->message);
      *error = latest;
    }
    worst = MAX(worst, status);
  }
  input_close(&input);
  return worst;
}
