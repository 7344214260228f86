// Makes a finding of a difference.

#include "harness/json/describe.h"
#include "harness/json/judge.h"

#include <jansson.h>

typedef struct {
  GArray *details; // of CrawlfuzzDetail
  GStringChunk *texts;
  GString *draft;
} Notes;

// Keeps the draft, and starts a new one.
static CrawlfuzzText finish(Notes *notes) {
  GString *draft = notes->draft;
  CrawlfuzzText text = {
      g_string_chunk_insert_len(notes->texts, draft->str, (gssize)draft->len),
      draft->len};
  g_string_truncate(draft, 0);
  return text;
}

static void finish_detail(Notes *notes, const char *name) {
  g_array_append_vals(notes->details, &(CrawlfuzzDetail){name, finish(notes)},
                      1);
}

static void describe_origin(const JsonCase *given, GString *out) {
  g_string_append_printf(out, "from %s", given->origin);
  if (!given->mutation)
    return;
  JsonEdit edit = given->edit;
  g_string_append_printf(out,
                         ", by mutation %zu on top of %zu valid ones: at "
                         "offset %zu of %zu, %zu bytes became ",
                         given->mutation, given->kept, edit.at,
                         given->reading->text.size, edit.removed);
  json_describe_text(
      (CrawlfuzzText){given->reading->text.data + edit.at, edit.inserted}, out);
}

static void add_details(Notes *notes, const JsonJudge *judge,
                        const JsonReading *reading, const JsonParser *blamed,
                        const JsonItem *item) {
  g_string_printf(notes->draft, "%s %s", blamed->name,
                  blamed->adapter->version);
  finish_detail(notes, "parser");
  json_describe_pointer(reading, item, notes->draft);
  finish_detail(notes, "pointer");
  JsonPosition position = json_position(
      reading->text, reading->flaw ? reading->flaw_at : item->begin);
  g_string_printf(notes->draft, "line %zu, column %zu", position.line,
                  position.column);
  finish_detail(notes, "position");

  for (unsigned i = 0; i < judge->parsers->len; i++) {
    const JsonParser *parser = judge->parsers->pdata[i];
    g_string_append_printf(notes->draft, "%s%s: ", i ? "\n" : "", parser->name);
    json_describe_answer(reading, item, &parser->answer, notes->draft);
  }
  finish_detail(notes, "views");
}

// The two files that FuzzyJson writes for a difference.
static void add_files(Notes *notes, const JsonJudge *judge,
                      const JsonReading *reading, const JsonItem *item,
                      CrawlfuzzDetail files[2]) {
  json_t *results = json_array();
  for (unsigned i = 0; i < judge->parsers->len; i++) {
    const JsonParser *parser = judge->parsers->pdata[i];
    json_describe_answer(reading, item, &parser->answer, notes->draft);
    json_array_append_new(results,
                          json_pack("{ssssss}", "parser_name", parser->name,
                                    "parsing_state",
                                    parser->answer.error ? "error" : "ok",
                                    "value", finish(notes).data));
  }
  json_t *report = json_pack("{so}", "parsing_results", results);
  char *text = json_dumps(report, JSON_INDENT(2));
  g_string_printf(notes->draft, "%s\n", text);
  free(text);
  json_decref(report);
  files[0].value = finish(notes);
  files[1].value = reading->text;

  g_string_printf(notes->draft, "%s_fuzzyreport.json", judge->id);
  files[0].name = finish(notes).data;
  g_string_printf(notes->draft, "%s_reportedjson.json", judge->id);
  files[1].name = finish(notes).data;
}

void json_report(const JsonJudge *judge, CrawlfuzzRun *run,
                 const JsonCase *given, const JsonParser *parser,
                 JsonDifference difference) {
  JsonOracle oracle = json_oracle_for(difference.verb, difference.topic);
  json_describe_kind(parser, difference, g_string_truncate(judge->kind, 0));
  const JsonReading *reading = given->reading;
  CrawlfuzzFinding finding = {
      .severity = oracle == JSON_ORACLE_LIMITS ? CRAWLFUZZ_DIFFERENCE
                                               : CRAWLFUZZ_WRONG_RESULT,
      .oracle = json_oracle(oracle)->name,
      .summary = judge->kind->str,
      .signature = judge->kind->str,
      .input = reading->text,
      .reproducer = reading->text,
  };
  if (!crawlfuzz_uses_oracle(run, oracle) ||
      crawlfuzz_dismiss(run, finding.oracle, finding.signature))
    return;

  g_autoptr(GArray) details =
      g_array_new(false, false, sizeof(CrawlfuzzDetail));
  g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
  g_autoptr(GString) draft = g_string_new("");
  Notes notes = {details, texts, draft};
  CrawlfuzzDetail files[2];
  json_describe_expected(reading, difference.item, draft);
  finding.expected = finish(&notes);
  json_describe_answer(reading, difference.item, &parser->answer, draft);
  finding.actual = finish(&notes);
  if (crawlfuzz_explains(run)) {
    add_details(&notes, judge, reading, parser, difference.item);
    if (judge->id) {
      add_files(&notes, judge, reading, difference.item, files);
      finding.files = files;
      finding.file_count = G_N_ELEMENTS(files);
    }
  }
  if (given->origin) {
    describe_origin(given, draft);
    finish_detail(&notes, CRAWLFUZZ_ORIGIN);
  }
  finding.details = (const void *)details->data;
  finding.detail_count = details->len;
  crawlfuzz_report(run, &finding);
}
