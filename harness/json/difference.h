// How a parser's answer differs from the reference's reading.

#ifndef HARNESS_JSON_DIFFERENCE_H
#define HARNESS_JSON_DIFFERENCE_H

#include "harness/json/parser.h"
#include "harness/json/reference.h"

typedef struct {
  Verb verb;
  Topic topic;          // TOPIC_NONE if there is no difference
  const JsonItem *item; // the reference's
} JsonDifference;

typedef struct {
  const JsonReading *reading;
  JsonParser *parser;
  GArray *found; // gets each JsonDifference of a kind that is new to the parser
  // Also notes choices that leave the values alone, such as keeping duplicates.
  bool thorough;
} JsonComparison;

// The parser must have read the reading's text.
void json_compare(const JsonComparison *comparison);

// Its parts ------------------------------------------------------------------

// Many parsers refuse these, so taking them is worth a note as well.
#define JSON_TOLERATED                                                         \
  (TOPIC_BIT(TOPIC_BYTE_ORDER_MARK) | TOPIC_BIT(TOPIC_LONE_SURROGATE) |        \
   TOPIC_BIT(TOPIC_OVERFLOW))

void json_note(const JsonComparison *comparison, JsonDifference difference);

// Two items of one kind, of which the second is in `view`. Containers count as
// the same.
JsonDifference json_compare_scalars(const JsonReading *reading,
                                    const JsonItem *expected,
                                    const JsonView *view,
                                    const JsonItem *actual);
// A valid document that the parser accepted.
void json_compare_trees(const JsonComparison *comparison);
// A valid document that the parser refused.
void json_explain_refusal(const JsonComparison *comparison);

// Probes the parser with `text` as the only value or key of a document.
static inline bool json_probe_alone(JsonParser *parser, JsonKind kind,
                                    CrawlfuzzText text) {
  return kind == JSON_IS_KEY ? json_parser_probe(parser, "{", text, ":0}")
                             : json_parser_probe(parser, "[", text, "]");
}

static inline CrawlfuzzText json_source(const JsonReading *reading,
                                        const JsonItem *item) {
  return (CrawlfuzzText){reading->text.data + item->begin,
                         item->end - item->begin};
}

#endif
