// The reference reader on damaged documents, against itself and Jansson.

#include "harness/json/reference.h"
#include "harness/json/damage.h"

#include <jansson.h>
#include <setjmp.h>
#include <stdarg.h>
#include <xxhash.h>

#include <cmocka.h>

const CrawlfuzzTarget *const crawlfuzz_targets[] = {nullptr};

enum { ROUNDS = 50000 };

static const char document[] =
    "{\"a\":[1,-20.5e-3,true,null,[]], \"\\u00e9\\n\":\"\xE2\x82\xAC"
    "\\ud83c\\udf32\",\"c\":{\"d\":false,\"e\":12345678901}}";

typedef void Check(const JsonReading *original, CrawlfuzzText mutant,
                   JsonEdit edit, const JsonReading *reading);

static void check_mutants(Check *check) {
  g_autoptr(GString) strings = g_string_new("");
  g_autoptr(GString) mutant = g_string_new("");
  JsonReading original = {.view = json_view_new(strings)};
  JsonReading reading = {.view = json_view_new(strings)};
  json_read(&original, (CrawlfuzzText){document, strlen(document)});
  size_t mark = strings->len, valid = 0;
  for (uint64_t round = 0; round < ROUNDS; round++) {
    JsonEdit edit =
        json_damage(&original, XXH3_64bits(&round, sizeof round), mutant);
    g_string_truncate(strings, mark);
    json_read(&reading, json_text_of(mutant));
    valid += !reading.flaw;
    check(&original, json_text_of(mutant), edit, &reading);
  }
  assert_in_range(valid, ROUNDS / 10, ROUNDS / 2);
  json_view_free(&original.view);
  json_view_free(&reading.view);
}

static void reread(const JsonReading *original, CrawlfuzzText mutant,
                   JsonEdit edit, const JsonReading *reading) {
  JsonReading again = {.view = json_view_new(original->view.strings)};
  json_reread(&again, mutant, original, edit);
  assert_int_equal(again.flaw, reading->flaw);
  assert_int_equal(again.topics, reading->topics);
  assert_int_equal(again.view.count, reading->view.count);
  for (uint32_t i = 0; i < again.view.count && !again.flaw; i++) {
    const JsonItem *a = &again.view.items[i], *b = &reading->view.items[i];
    assert_int_equal(a->kind, b->kind);
    assert_true(json_same_scalar(&again.view, a, &reading->view, b));
  }
  json_view_free(&again.view);
}

// Jansson has limits where the RFC allows them, and skips some NUL bytes.
static void ask_jansson(const JsonReading *, CrawlfuzzText mutant, JsonEdit,
                        const JsonReading *reading) {
  if ((!reading->flaw && (reading->topics & OPEN_TOPICS)) ||
      memchr(mutant.data, 0, mutant.size))
    return;
  json_t *value =
      json_loadb(mutant.data, mutant.size, JSON_DECODE_ANY, nullptr);
  if (!value == !reading->flaw)
    fail_msg("only one of the two accepts %s", mutant.data);
  json_decref(value);
}

static void rereading_an_edit_is_like_reading_afresh(void **) {
  check_mutants(reread);
}

static void jansson_accepts_the_same_documents(void **) {
  check_mutants(ask_jansson);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(rereading_an_edit_is_like_reading_afresh),
      cmocka_unit_test(jansson_accepts_the_same_documents),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
