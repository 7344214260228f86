#include "harness/cli/show.h"
#include "grammar/text.h"
#include "harness/core/signature.h"
#include "harness/core/words.h"

#include <glib.h>

// For people -----------------------------------------------------------------

const char *show_severity(CrawlfuzzSeverity severity) {
  static const char *const names[] = {
      [CRAWLFUZZ_CRASH] = "crash",
      [CRAWLFUZZ_WRONG_RESULT] = "wrong result",
      [CRAWLFUZZ_HANG] = "hang",
      [CRAWLFUZZ_DIFFERENCE] = "difference",
  };
  return names[severity];
}

void show_text(FILE *out, CrawlfuzzText text) {
  if (!text.size)
    return;
  fwrite(text.data, 1, text.size, out);
  if (text.data[text.size - 1] != '\n')
    putc('\n', out);
}

void show_note(const char *file, const Note *note) {
  if (note->line)
    fprintf(stderr, "%s:%zu:%zu: %s\n", file, note->line, note->column,
            note->reason);
  else
    fprintf(stderr, "%s: %s\n", file, note->reason);
}

static char *valid_utf8(Text text) {
  return g_utf8_make_valid(text.size ? text.data : "", (gssize)text.size);
}

static char **split_lines(Text text) {
  g_autofree char *valid = valid_utf8(text);
  return g_strsplit(g_strchomp(valid), "\n", -1);
}

static void show_columns(FILE *out, char marker, const char *left, long width,
                         const char *right) {
  int padding = (int)MAX(width - g_utf8_strlen(left, -1), 0);
  fprintf(out, "  %s%*s %c %s\n", left, padding, "", marker, right);
}

// As `diff --side-by-side` does, it marks the lines that differ with a bar.
static void show_results(FILE *out, Text expected, Text actual) {
  enum { MAX_WIDTH = 60 };
  g_auto(GStrv) left_lines = split_lines(expected);
  g_auto(GStrv) right_lines = split_lines(actual);
  long width = sizeof "expected";
  for (char **line = left_lines; *line; line++)
    width = CLAMP(g_utf8_strlen(*line, -1), width, MAX_WIDTH);

  putc('\n', out);
  show_columns(out, ' ', "expected", width, "actual");
  for (char **left = left_lines, **right = right_lines; *left || *right;
       left += *left != nullptr, right += *right != nullptr)
    show_columns(out, g_strcmp0(*left, *right) ? '|' : ' ', *left ? *left : "",
                 width, *right ? *right : "");
}

void show_finding(FILE *out, const CrawlfuzzFinding *finding) {
  fprintf(out, "%s (%s): %s\n\n", show_severity(finding->severity),
          signature_token(finding->oracle, finding->signature).text,
          finding->summary);
  show_text(out, finding->reproducer);
  if (finding->expected.size || finding->actual.size)
    show_results(out, finding->expected, finding->actual);
  for (size_t i = 0; i < finding->detail_count; i++) {
    Text value = finding->details[i].value;
    if (!value.size)
      continue;
    fprintf(out, "\n%s:%c", finding->details[i].name,
            memchr(value.data, '\n', value.size) ? '\n' : ' ');
    show_text(out, value);
  }
  putc('\n', out);
}

// For programs ---------------------------------------------------------------

json_t *show_text_json(CrawlfuzzText text) {
  // JSON can hold NUL, which GLib would replace.
  json_t *exact = json_stringn(text.size ? text.data : "", text.size);
  if (exact)
    return exact;
  g_autofree char *valid = valid_utf8(text);
  return json_string(valid);
}

json_t *show_string_json(const char *string) {
  return show_text_json(text_of(string));
}

static json_t *finding_json(const CrawlfuzzFinding *finding) {
  json_t *details = json_object();
  for (size_t i = 0; i < finding->detail_count; i++)
    json_object_set_new(details, finding->details[i].name,
                        show_text_json(finding->details[i].value));
  return json_pack("{ss so ss so so so so so so so}", "severity",
                   show_severity(finding->severity), "oracle",
                   show_string_json(finding->oracle), "token",
                   signature_token(finding->oracle, finding->signature).text,
                   "summary", show_string_json(finding->summary), "cause",
                   show_string_json(finding->cause), "input",
                   show_text_json(finding->input), "reproducer",
                   show_text_json(finding->reproducer), "expected",
                   show_text_json(finding->expected), "actual",
                   show_text_json(finding->actual), "details", details);
}

json_t *show_record_json(const Record *record) {
  json_t *libraries = json_array();
  for (char **file = record->options.libraries; file && *file; file++)
    json_array_append_new(libraries, show_string_json(*file));
  json_t *object = json_pack(
      "{so so so}", "target", show_string_json(record->options.target),
      "subject", show_string_json(record->subject), "libraries", libraries);
  json_object_update_new(object, finding_json(&record->finding));
  return object;
}

json_t *show_outcome_json(const char *file, const Session *session,
                          const Outcome *outcome) {
  json_t *findings = json_array();
  for (size_t i = 0; i < outcome->finding_count; i++)
    json_array_append_new(findings, finding_json(&outcome->findings[i]));
  json_t *notes = json_array();
  for (size_t i = 0; i < outcome->note_count; i++) {
    const Note *note = &outcome->notes[i];
    json_array_append_new(notes, json_pack("{sI sI so}", "line",
                                           (json_int_t)note->line, "column",
                                           (json_int_t)note->column, "reason",
                                           show_string_json(note->reason)));
  }
  const CrawlfuzzCounts *counts = &outcome->counts;
  return json_pack("{so so sI sI sI sI so so}", "file", show_string_json(file),
                   "subject", show_string_json(session->subject), "statements",
                   (json_int_t)counts->statements, "statements_ok",
                   (json_int_t)counts->statements_ok, "skipped",
                   (json_int_t)counts->skipped, "checks",
                   (json_int_t)outcome->checks, "findings", findings, "notes",
                   notes);
}

void show_json_line(json_t *value) {
  json_dumpf(value, stdout, JSON_ENCODE_ANY);
  putchar('\n');
  json_decref(value);
}

// Outcomes -------------------------------------------------------------------

static void show_count(uint64_t count, const char *noun) {
  printf("%" G_GUINT64_FORMAT " %s%s", count, noun, WORDS_PLURAL(count));
}

static void show_totals(const Input *input, const Outcome *outcome) {
  const CrawlfuzzCounts *counts = &outcome->counts;
  printf("%s: ", input->name);
  show_count(outcome->finding_count, "finding");
  printf(" in %s", input->session->subject);
  // A crash takes the counts with it.
  if (counts->statements || counts->skipped || outcome->checks) {
    fputs("; ", stdout);
    show_count(outcome->checks, "check");
    fputs(" on ", stdout);
    show_count(counts->statements, "statement");
    printf(" (%" G_GUINT64_FORMAT " failed, %" G_GUINT64_FORMAT " skipped)",
           counts->statements - counts->statements_ok, counts->skipped);
  }
  putchar('\n');
}

Status show_outcome(const Input *input, const Outcome *outcome, bool json,
                    CrawlfuzzError *error) {
  if (outcome->error) {
    crawlfuzz_fail(error, "%s: %s", input->name, outcome->error);
    return STATUS_ERROR;
  }
  if (json) {
    show_json_line(show_outcome_json(input->name, input->session, outcome));
  } else {
    for (size_t i = 0; i < outcome->note_count; i++)
      show_note(input->name, &outcome->notes[i]);
    for (size_t i = 0; i < outcome->finding_count; i++)
      show_finding(stdout, &outcome->findings[i]);
    show_totals(input, outcome);
  }
  fflush(stdout);
  // A difference is news only to whoever compares libraries or replays one.
  bool seeks_differences =
      input->record || words_count(input->session->options.libraries) > 1;
  for (size_t i = 0; i < outcome->finding_count; i++)
    if (seeks_differences ||
        outcome->findings[i].severity != CRAWLFUZZ_DIFFERENCE)
      return STATUS_FOUND;
  return STATUS_CLEAN;
}
