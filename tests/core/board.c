// What a campaign learns from its workers, and the record that they spool.

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "grammar/grammar.h"
#include "harness/core/board.h"
#include "harness/core/files.h"
#include "harness/core/record.h"

#include <glib/gstdio.h>

typedef struct {
  char *folder;
  Session *session;
  Board *campaign, *worker;
  CrawlfuzzError error;
} Fixture;

static const CrawlfuzzDetail plan = {"plan", {"a\0b", 3}};
static const CrawlfuzzFinding finding = {.severity = CRAWLFUZZ_WRONG_RESULT,
                                         .oracle = "told",
                                         .summary = "wrong",
                                         .signature = "one",
                                         .input = {"x\0y", 3},
                                         .details = &plan,
                                         .detail_count = 1};

static int set_up(void **state) {
  Fixture *f = *state = g_new0(Fixture, 1);
  f->folder = g_dir_make_tmp("board-XXXXXX", nullptr);
  SessionOptions options = {.settings = (char *[]){"a=1;2", "b=\\", nullptr}};
  f->session = session_open(&options, &f->error);
  f->campaign = board_open(f->folder, f->session, &f->error);
  f->worker = board_open(f->folder, f->session, &f->error);
  return !board_join(f->worker, 0, &f->error);
}

static int tear_down(void **state) {
  Fixture *f = *state;
  board_close(f->worker);
  board_close(f->campaign);
  session_close(f->session);
  g_spawn_sync(nullptr, (char *[]){"rm", "-r", f->folder, nullptr}, nullptr,
               G_SPAWN_SEARCH_PATH, nullptr, nullptr, nullptr, nullptr, nullptr,
               nullptr);
  g_free(f->folder);
  g_free(f);
  return 0;
}

static GPtrArray *list_spool(const Fixture *f) {
  GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *spool = g_build_filename(f->folder, "spool", nullptr);
  g_autoptr(GDir) entries = g_dir_open(spool, 0, nullptr);
  for (const char *name = nullptr; (name = g_dir_read_name(entries));)
    g_ptr_array_add(files, g_build_filename(spool, name, nullptr));
  return files;
}

static void tells_distinct_checks_from_repeats(void **state) {
  Fixture *f = *state;
  uint64_t done = 0;
  for (uint64_t count = 10; count <= 1000000; count *= 10) {
    for (uint64_t i = 0; i < count; i++, done++)
      board_add_check(f->worker, 1, i);
    board_end_run(f->worker, &(CrawlfuzzCounts){});
    OracleTotals totals = board_totals(f->campaign).oracles[1];
    assert_int_equal(totals.checks, done);
    assert_in_range(totals.distinct_checks, count * 97 / 100,
                    count * 103 / 100);
  }
}

static void ranks_notes(void **state) {
  Fixture *f = *state;
  for (int i = 0; i < 10000; i++) {
    g_autofree char *rare = g_strdup_printf("no column c%d", i);
    board_add_note(f->worker, rare);
    board_add_note(f->worker, i % 4 ? "common" : "second");
  }
  BoardNote notes[2];
  assert_int_equal(board_notes(f->campaign, notes, 2), 2);
  assert_string_equal(notes[0].reason, "common");
  assert_string_equal(notes[1].reason, "second");
  assert_in_range(notes[0].count, 7450, 7500);
}

// How many files are in the spool after so many findings of one signature.
static guint spool_more(Fixture *f, int count, bool alike) {
  for (int i = 0; i < count; i++) {
    g_autofree char *input = g_strdup_printf("%d\n%d\n", i, alike ? 0 : i);
    CrawlfuzzFinding next = finding;
    next.input = text_of(input);
    if (!board_dismiss(f->worker, "told", "one"))
      assert_true(board_add_finding(f->worker, &next, text_of(""), &f->error));
  }
  g_autoptr(GPtrArray) files = list_spool(f);
  return files->len;
}

static void spools_ever_fewer_repeats(void **state) {
  Fixture *f = *state;
  Token token = signature_token("told", "one");
  assert_int_equal(spool_more(f, 100, false), 8); // 1 to 4, 8, 16, 32, 64
  assert_int_equal(board_hits(f->campaign, token), 100);
  assert_int_equal(board_totals(f->campaign).oracles[0].failures, 100);

  for (int i = 0; i < 8; i++)
    board_make_room(f->campaign, token);
  assert_int_equal(spool_more(f, 10, true), 9);
  assert_int_equal(spool_more(f, 10, false), 12);
}

static void rescues_only_an_unfinished_input(void **state) {
  Fixture *f = *state;
  assert_true(board_begin_run(f->worker, text_of("finished"), &f->error));
  board_end_run(f->worker, &(CrawlfuzzCounts){});
  assert_true(board_rescue(f->campaign, 0, &f->error));
  assert_true(board_begin_run(f->worker, text_of("fatal"), &f->error));
  assert_true(board_rescue(f->campaign, 0, &f->error));

  g_autoptr(GPtrArray) files = list_spool(f);
  assert_int_equal(files->len, 1);
  g_autofree char *saved = nullptr;
  assert_true(g_file_get_contents(files->pdata[0], &saved, nullptr, nullptr));
  assert_string_equal(saved, "fatal");
}

static void keeps_every_byte_of_a_record(void **state) {
  Fixture *f = *state;
  Record record = record_of(f->session, &finding, (Text){"\0\xff", 2});
  g_autofree char *file = g_build_filename(f->folder, "finding.pb", nullptr);
  assert_true(record_save(&record, file, &f->error));
  Record *loaded = record_load(file, &f->error);
  assert_true(text_equal(loaded->path, record.path));
  assert_true(text_equal(loaded->finding.input, finding.input));
  assert_true(text_equal(loaded->finding.details->value, plan.value));
  assert_string_equal(loaded->finding.cause, "one");
  assert_true(session_fits(f->session, &loaded->options));
  record_free(loaded);
}

static void refuses_a_cut_or_newer_record(void **state) {
  Fixture *f = *state;
  Record record = record_of(f->session, &finding, text_of("path"));
  Text packed = record_pack(&record);
  g_autofree char *bytes = (char *)packed.data;
  for (size_t size = 0; size < packed.size; size++)
    assert_null(record_unpack((Text){bytes, size}, "cut", &f->error));
  assert_non_null(strstr(f->error.message, "truncated"));

  bytes[2 + strlen("crawlfuzz finding") + 1] = 9; // the version
  assert_null(record_unpack(packed, "new", &f->error));
  assert_non_null(strstr(f->error.message, "use a newer one"));
}

static void refuses_a_file_outside_the_findings_folder(void **state) {
  Fixture *f = *state;
  Record record = record_of(f->session, &finding, text_of(""));
  record.finding.files = &(CrawlfuzzDetail){"../other", {"", 0}};
  record.finding.file_count = 1;
  Text packed = record_pack(&record);
  assert_null(record_unpack(packed, "odd", &f->error));
  g_free((char *)packed.data);
}

static void passes_options_through_the_environment(void **state) {
  Fixture *f = *state;
  g_auto(GStrv) environment =
      session_options_export(&f->session->options, nullptr);
  g_setenv("CRAWLFUZZ_SETTINGS",
           g_environ_getenv(environment, "CRAWLFUZZ_SETTINGS"), true);
  SessionOptions options = session_options_import();
  assert_int_equal(g_strv_length(options.settings), 2);
  assert_string_equal(options.settings[0], "a=1;2");
  assert_string_equal(options.settings[1], "b=\\");
  session_options_clear(&options);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(tells_distinct_checks_from_repeats),
      TEST(ranks_notes),
      TEST(spools_ever_fewer_repeats),
      TEST(rescues_only_an_unfinished_input),
      TEST(keeps_every_byte_of_a_record),
      TEST(refuses_a_cut_or_newer_record),
      TEST(refuses_a_file_outside_the_findings_folder),
      TEST(passes_options_through_the_environment),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
