#include "harness/json/topic.h"

#define ROW(name, words) [TOPIC_##name] = (words),
static const char *const topics[] = {JSON_REQUIRED_TOPICS(ROW)
                                         JSON_OPEN_TOPICS(ROW) JSON_FLAWS(ROW)};

static_assert(sizeof topics / sizeof *topics <= 64, "a set has 64 bits");

static const char *const verbs[VERB_COUNT] = {
    [VERB_CHANGES] = "changes",
    [VERB_MISROUNDS] = "misrounds",
    [VERB_REFUSES] = "refuses",
    [VERB_ACCEPTS] = "accepts",
    [VERB_APPROXIMATES] = "approximates",
    [VERB_CLAMPS] = "clamps",
    [VERB_UNSIGNS] = "drops the sign of",
    [VERB_REORDERS] = "reorders",
    [VERB_KEEPS_FIRST] = "keeps the first of",
    [VERB_KEEPS_LAST] = "keeps the last of",
    [VERB_KEEPS_ALL] = "keeps all of",
};

const char *topic_words(Topic topic) { return topics[topic]; }
const char *verb_words(Verb verb) { return verbs[verb]; }

JsonOracle json_oracle_for(Verb verb, Topic topic) {
  bool open = OPEN_TOPICS & TOPIC_BIT(topic);
  switch (verb) {
  case VERB_CHANGES:
  case VERB_MISROUNDS:
    return JSON_ORACLE_VALUE;
  case VERB_REFUSES:
    return open ? JSON_ORACLE_LIMITS : JSON_ORACLE_REFUSAL;
  case VERB_ACCEPTS:
    return open ? JSON_ORACLE_LIMITS : JSON_ORACLE_LENIENCY;
  default:
    return JSON_ORACLE_LIMITS;
  }
}
