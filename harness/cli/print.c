// `crawlfuzz print`: shows a path, a finding or a user's file in some format.

#include "grammar/path.h"
#include "grammar/render.h"
#include "grammar/walk.h"
#include "harness/cli/show.h"
#include "harness/core/import.h"
#include "harness/core/words.h"

static void print_frames(const Grammar *grammar, Text path) {
  Walker *walker = walker_new(grammar);
  Arena arena = {};
  g_autoptr(GString) outline = g_string_new(nullptr);
  for (Text body = path_body(path), frame; path_next_frame(&body, &frame);) {
    arena_reset(&arena);
    render_outline(grammar, walk_frame(walker, &arena, frame),
                   g_string_truncate(outline, 0));
    show_text(stdout, text_in(outline));
  }
  arena_free(&arena);
  walker_free(walker);
}

static void print_tree(const Input *input) {
  const Grammar *grammar = input->session->grammar;
  const Record *record = input->record;
  if (input->job.kind == INPUT_PATH) {
    print_frames(grammar, input->job.data);
  } else if (record && record->path.size &&
             record->fingerprint == grammar->fingerprint) {
    print_frames(grammar, record->path);
  } else {
    g_autoptr(GArray) notes = import_notes_new();
    g_autoptr(GString) path =
        import_text(input->session,
                    record ? record->finding.input : input->job.data, notes);
    for (size_t i = 0; i < notes->len; i++)
      show_note(input->name, &g_array_index(notes, Note, i));
    print_frames(grammar, text_in(path));
  }
}

static void print_json(const Input *input, const Outcome *outcome, Text text) {
  if (input->record) {
    show_json_line(show_record_json(input->record));
    return;
  }
  json_t *object = show_outcome_json(input->name, input->session, outcome);
  json_object_set_new(object, "input", show_text_json(text));
  show_json_line(object);
}

static bool print_format(Input *input, const Options *options,
                         const char *format, CrawlfuzzError *error) {
  Session *session = input->session;
  CrawlfuzzPrint request = {format, options->function_name, input->job.data,
                            input->job.finding};
  const Outcome *outcome = nullptr;
  if (input->record) {
    request.input = input->record->finding.input;
  } else {
    // A child runs it, so that a path that crashes is printed up to there.
    input->job.explain = true;
    outcome = run_isolated(session, &input->job, options->timeout);
    if (outcome->error)
      return crawlfuzz_fail(error, "%s: %s", input->name, outcome->error);
    if (input->job.kind == INPUT_PATH)
      request.input = outcome->echo;
    if (outcome->finding_count)
      request.finding = outcome->findings;
  }

  if (words_contain(session->target->formats, format))
    return session->target->print(session->self, &request, stdout, error);
  if (!strcmp(format, "json"))
    print_json(input, outcome, request.input);
  else
    show_text(stdout, request.input);
  return true;
}

static Status print_input(Input *input, const Options *options,
                          CrawlfuzzError *error) {
  const char *format = options->json ? "json" : options->as;
  const char *more = input->session->target->formats;
  if (!words_contain("text tree json", format) &&
      !words_contain(more, format)) {
    crawlfuzz_fail(error,
                   "no format '%s' for %s; choose from: text tree json %s",
                   format, input->session->target->name, more ? more : "");
    return STATUS_ERROR;
  }
  if (!strcmp(format, "tree"))
    print_tree(input);
  else if (!print_format(input, options, format, error))
    return STATUS_ERROR;
  return STATUS_CLEAN;
}

static Status print(const Options *options, CrawlfuzzError *error) {
  if (!g_regex_match_simple("\\A[A-Za-z_]\\w*\\z", options->function_name,
                            G_REGEX_RAW, 0)) {
    crawlfuzz_fail(error, "--function-name takes a C identifier, not '%s'",
                   options->function_name);
    return STATUS_ERROR;
  }
  return input_each(options, input_default_kind(options), print_input, error);
}

const Command command_print = {
    .name = "print",
    .usage = "FILE [--as FORMAT]",
    .summary = "show a path or a finding as text, a tree, JSON or a test",
    .example = "head -c 200 /dev/urandom | crawlfuzz print -",
    .run = print,
};
