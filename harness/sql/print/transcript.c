#include "harness/sql/print/transcript.h"
#include "harness/sql/determinism/determinism.h"
#include "harness/sql/language/convert.h"
#include "harness/sql/tree/script.h"

static Entry read_entry(Arena *arena, Text written) {
  Entry entry = {.kind = ENTRY_RUNS, .sql = script_flatten(arena, written)};
  const char *sql = entry.sql.data;
  if (g_str_has_prefix(sql, DATABASE_MASK_COMMAND)) {
    entry.kind = ENTRY_MASK;
    entry.mask =
        (uint32_t)strtoul(sql + strlen(DATABASE_MASK_COMMAND), nullptr, 0);
  } else if (*sql == '.' || strlen(sql) < entry.sql.size) {
    entry.kind = ENTRY_LEFT_OUT;
  }
  return entry;
}

// The last two queries of a finding are its pair, which is known to be sound.
static Answer run_entry(Workspace *workspace, Entry *entry, bool is_finding) {
  Sql *tree =
      convert_text(workspace->language, &workspace->arena, entry->sql, nullptr);
  if (tree)
    workspace_bind(workspace, tree);
  if (!tree || tree->kind != SQL_SELECT)
    return workspace_apply(workspace, tree, entry->sql);
  Rows *rows = rows_new(&workspace->arena);
  Answer answer = database_run(&workspace->database, entry->sql, rows);
  entry->rows = rows;
  if (!answer.ok || is_finding || answer.read_clock || workspace->taint)
    return answer;
  Determinism determinism = determinism_of(workspace, tree);
  if (!determinism.hazard && !determinism.is_loose)
    entry->kind = ENTRY_GIVES_ROWS;
  return answer;
}

// Returns whether the last two queries agree.
static bool run_entries(Transcript *transcript, bool is_finding) {
  Workspace *workspace = &transcript->workspace;
  Entry *pair[2] = {};
  Answer answers[2] = {};
  TRANSCRIPT_EACH(entry, transcript) {
    if (entry->kind == ENTRY_MASK)
      database_switch_off(&workspace->database, entry->mask);
    if (entry->kind != ENTRY_RUNS)
      continue;
    Answer answer = run_entry(workspace, entry, is_finding);
    if (!answer.ok)
      entry->kind =
          workspace->database.steps_left < 0 ? ENTRY_LEFT_OUT : ENTRY_FAILS;
    if (entry->rows) {
      pair[0] = pair[1], answers[0] = answers[1];
      pair[1] = entry, answers[1] = answer;
    }
  }
  if (is_finding && pair[0]) {
    pair[0]->kind = pair[1]->kind = ENTRY_PAIRED;
    pair[0]->rows = pair[1]->rows;
  }
  return answers[0].ok && answers[1].ok &&
         answers_agree(answers[0], answers[1]);
}

static bool record(Transcript *transcript, const Subject *subject,
                   const Engine *engine, const CrawlfuzzPrint *request) {
  const CrawlfuzzFinding *finding = request->finding;
  Workspace *workspace = &transcript->workspace;
  if (workspace->history) // another library has been tried
    workspace_close(workspace);
  workspace_open(workspace, subject->language, engine, budget_written);
  g_array_set_size(transcript->entries, 0);
  for (Text rest = finding ? finding->reproducer : request->input, written;
       (written = script_next_statement(&rest)).data;) {
    Entry entry = read_entry(&workspace->arena, written);
    g_array_append_val(transcript->entries, entry);
  }
  bool is_fatal = finding && (finding->severity == CRAWLFUZZ_CRASH ||
                              finding->severity == CRAWLFUZZ_HANG);
  return is_fatal || run_entries(transcript, finding) || !finding;
}

Transcript *transcript_new(const Subject *subject,
                           const CrawlfuzzPrint *request) {
  Transcript *transcript = g_new0(Transcript, 1);
  transcript->entries = g_array_new(false, false, sizeof(Entry));
  // The right answer comes from a library on which the pair agrees.
  for (size_t i = 0; i < subject->engine_count; i++)
    if (record(transcript, subject, &subject->engines[i], request))
      return transcript;
  CrawlfuzzError ignored;
  transcript->is_unsettled =
      !engine_load(&transcript->linked, nullptr, &ignored) ||
      !record(transcript, subject, &transcript->linked, request);
  if (transcript->is_unsettled)
    record(transcript, subject, subject->engines, request);
  return transcript;
}

void transcript_free(Transcript *transcript) {
  g_array_unref(transcript->entries);
  workspace_close(&transcript->workspace);
  workspace_free(&transcript->workspace);
  g_free(transcript);
}
