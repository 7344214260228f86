// Properties of traces, on random ones, against brute force.

#include "harness/ipasir/mtr.h"
#include "harness/ipasir/reference.h"
#include "harness/ipasir/text.h"
#include "harness/ipasir/traits.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

const CrawlfuzzTarget *const crawlfuzz_targets[] = {nullptr};

enum { ROUNDS = 2000, VARIABLES = 6 };

static Trace *random_trace(uint64_t seed) {
  static const CallKind kinds[] = {CALL_ADD,    CALL_ADD,   CALL_ADD,
                                   CALL_ASSUME, CALL_SOLVE, CALL_HAVOC};
  static const unsigned widths[] = {0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 15};
  Trace *trace = trace_new();
  for (unsigned calls = crawlfuzz_random(&seed, 12); calls--;) {
    Call call = {.kind = kinds[crawlfuzz_random(&seed, G_N_ELEMENTS(kinds))]};
    unsigned width = widths[crawlfuzz_random(&seed, G_N_ELEMENTS(widths))];
    while (call.kind <= CALL_ASSUME && width--)
      trace_push(trace, (int)(crawlfuzz_random(&seed, VARIABLES) + 1) *
                            (crawlfuzz_random(&seed, 2) ? 1000 : -1000));
    call.seed = call.kind == CALL_HAVOC ? seed : 0;
    trace_end(trace, call);
  }
  trace_end(trace, (Call){.kind = CALL_SOLVE});
  return trace;
}

static unsigned count_true(Literals literals, unsigned values) {
  unsigned count = 0;
  for (unsigned i = 0; i < literals.count; i++)
    count += (values >> (abs(literals.at[i]) - 1) & 1) == (literals.at[i] > 0);
  return count;
}

static Answer try_all_values(const Trace *trace) {
  g_autoptr(GArray) array = literals_new();
  Literals assumed = trace_assumptions(trace, trace_last_solve(trace), array);
  for (unsigned values = 0; values < 1U << trace_variables(trace); values++) {
    bool holds = count_true(assumed, values) == assumed.count;
    TRACE_EACH(call, trace) {
      holds &= call->kind != CALL_ADD ||
               count_true(trace_literals(trace, call), values);
    }
    if (holds)
      return ANSWER_SAT;
  }
  return ANSWER_UNSAT;
}

static Answer ask_reference(SatReference *reference, const Trace *trace) {
  g_autoptr(GArray) array = literals_new();
  const Call *solve = trace_last_solve(trace);
  sat_reference_begin(reference, trace, 0);
  Answer answer = sat_reference_decide(reference, solve,
                                       trace_assumptions(trace, solve, array));
  sat_reference_end(reference);
  return answer;
}

static void cures_keep_the_answer_and_shed_the_trait(void **) {
  SatReference reference = {};
  assert_true(sat_reference_open(&reference, nullptr, &(CrawlfuzzError){""}));
  for (size_t trait = 0; trait_name(trait); trait++) {
    unsigned cures = 0;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
      g_autoptr(Trace) trace = random_trace(seed);
      g_autoptr(Trace) cured = trait_cure(trait, trace);
      if (!cured)
        continue;
      cures++;
      assert_int_equal(ask_reference(&reference, cured), try_all_values(trace));
      if (trait_cure(trait, cured))
        fail_msg("%s stays in\n%s", trait_name(trait),
                 trace_as_text(cured)->str);
    }
    assert_in_range(cures, 10, ROUNDS - 10);
  }
  sat_reference_close(&reference);
}

static void formats_lose_nothing(void **) {
  CrawlfuzzError error;
  for (uint64_t seed = 0; seed < ROUNDS; seed++) {
    g_autoptr(Trace) trace = random_trace(seed);
    g_autoptr(Trace) from_text = trace_new();
    g_autoptr(Trace) from_mtr = trace_new();
    g_autoptr(GString) text = trace_as_text(trace);
    assert_true(trace_read_text(from_text, "", trace_text_of(text), &error));
    g_autoptr(GString) mtr = trace_as_mtr(from_text);
    assert_true(mtr_read(from_mtr, "", trace_text_of(mtr), false, &error));
    g_autoptr(GString) again = trace_as_text(from_mtr);
    assert_string_equal(again->str, text->str);
  }
}

static void damaged_files_read_permissively_as_sound_ones(void **) {
  CrawlfuzzError error;
  for (uint64_t seed = 0; seed < ROUNDS; seed++) {
    uint64_t random = seed;
    g_autoptr(Trace) trace = random_trace(seed);
    g_autoptr(GString) mtr = trace_as_mtr(trace);
    mtr->str[crawlfuzz_random(&random, (uint32_t)mtr->len)] = (char)seed;
    size_t size = crawlfuzz_random(&random, (uint32_t)mtr->len) + 1;
    g_autofree char *bytes = g_memdup2(mtr->str, size);
    trace_clear(trace);
    assert_true(
        mtr_read(trace, "", (CrawlfuzzText){bytes, size}, true, &error));
    g_autoptr(GString) mended = trace_as_mtr(trace);
    assert_true(mtr_read(trace, "", trace_text_of(mended), false, &error));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(cures_keep_the_answer_and_shed_the_trait),
      cmocka_unit_test(formats_lose_nothing),
      cmocka_unit_test(damaged_files_read_permissively_as_sound_ones),
  };
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
