#include "harness/json/judge.h"

#include <xxhash.h>

const CrawlfuzzOracle *json_oracle(size_t index) {
  static const CrawlfuzzOracle oracles[JSON_ORACLE_COUNT] = {
      [JSON_ORACLE_VALUE] = {"changed-value",
                             "a valid document keeps its value, to the bit"},
      [JSON_ORACLE_REFUSAL] = {"valid-refused", "a valid document is accepted"},
      [JSON_ORACLE_LENIENCY] = {"invalid-accepted",
                                "an invalid document is refused"},
      [JSON_ORACLE_LIMITS] = {"permitted",
                              "lists the choices that RFC 8259 leaves open"},
  };
  return index < JSON_ORACLE_COUNT ? &oracles[index] : nullptr;
}

void json_judge_forget(JsonJudge *judge) {
  for (unsigned i = 0; i < judge->parsers->len; i++) {
    JsonParser *parser = judge->parsers->pdata[i];
    memset(parser->seen, 0, sizeof parser->seen);
  }
}

static bool is_within_limits(CrawlfuzzRun *run, const JsonReading *reading) {
  if (reading->depth <= JSON_MAX_DEPTH)
    return true;
  crawlfuzz_note(run, 0, 0,
                 "nested more than 5000 deep, so no parser was given it");
  crawlfuzz_counts(run)->skipped++;
  return false;
}

static JsonOracle oracle_at_stake(const JsonReading *reading,
                                  const JsonParser *parser) {
  if (reading->flaw)
    return JSON_ORACLE_LENIENCY;
  return parser->answer.error ? JSON_ORACLE_REFUSAL : JSON_ORACLE_VALUE;
}

bool json_judge(JsonJudge *judge, CrawlfuzzRun *run, const JsonCase *given) {
  const JsonReading *reading = given->reading;
  CrawlfuzzText text = reading->text;
  CrawlfuzzCounts *counts = crawlfuzz_counts(run);
  counts->statements++;
  counts->statements_ok += !reading->flaw;
  crawlfuzz_echo(run, text);
  if (!is_within_limits(run, reading))
    return false;

  // All of them read first, since a finding shows each one's answer.
  JsonParser **parsers = (JsonParser **)judge->parsers->pdata;
  bool all_accept = true;
  for (unsigned i = 0; i < judge->parsers->len; i++) {
    json_parser_read(parsers[i], text);
    all_accept &= !parsers[i]->answer.error;
  }

  uint64_t hash = XXH3_64bits(text.data, text.size);
  for (unsigned i = 0; i < judge->parsers->len; i++) {
    crawlfuzz_checked(run, oracle_at_stake(reading, parsers[i]), hash + i);
    json_compare(&(JsonComparison){reading, parsers[i], judge->found,
                                   .thorough = !given->mutation});
    if (!judge->found->len)
      continue;
    for (unsigned k = 0; k < judge->found->len; k++)
      json_report(judge, run, given, parsers[i],
                  g_array_index(judge->found, JsonDifference, k));
    g_array_set_size(judge->found, 0);
  }
  return all_accept;
}
