// A kind of difference is a verb and a topic: "refuses" "a lone surrogate".

#ifndef HARNESS_JSON_TOPIC_H
#define HARNESS_JSON_TOPIC_H

#include <stdint.h>

// What every parser must get right.
#define JSON_REQUIRED_TOPICS(X)                                                \
  X(LITERAL, "true, false or null")                                            \
  X(INTEGER, "an integer")                                                     \
  X(REAL, "a number")                                                          \
  X(FAR_EXPONENT, "a number in range with an exponent out of range")           \
  X(NEGATIVE_ZERO, "negative zero")                                            \
  X(STRING, "a string")                                                        \
  X(NON_ASCII, "a character beyond ASCII")                                     \
  X(SHORT_ESCAPE, "a two-character escape")                                    \
  X(UNICODE_ESCAPE, "a \\u escape")                                            \
  X(SURROGATE_PAIR, "a surrogate pair")                                        \
  X(SCALAR_ROOT, "a root that is no array or object")                          \
  X(ARRAY, "an array")                                                         \
  X(OBJECT, "an object")                                                       \
  X(DOCUMENT, "a valid document")

// What RFC 8259 lets a parser refuse or accept.
#define JSON_OPEN_TOPICS(X)                                                    \
  X(OVERFLOW, "a number too large for a double")                               \
  X(UNDERFLOW, "a number too small for a normal double")                       \
  X(HUGE_INTEGER, "an integer beyond int64")                                   \
  X(WIDE_INTEGER, "an integer beyond 53 bits")                                 \
  X(LONG_NUMBER, "a number with more digits than a double")                    \
  X(LONE_SURROGATE, "a lone surrogate")                                        \
  X(NUL_IN_KEY, "\\u0000 in a key")                                            \
  X(NUL_IN_STRING, "\\u0000 in a string")                                      \
  X(NONCHARACTER, "a Unicode noncharacter")                                    \
  X(LONG_STRING, "a long string")                                              \
  X(BYTE_ORDER_MARK, "a byte order mark")                                      \
  X(DEEP_NESTING, "deep nesting")                                              \
  X(LARGE_DOCUMENT, "a large document")                                        \
  X(DUPLICATE_KEYS, "duplicate keys")                                          \
  X(MEMBERS, "an object's members")

// What makes a text invalid.
#define JSON_FLAWS(X)                                                          \
  X(EMPTY, "a document without a value")                                       \
  X(TRUNCATED, "a document that ends early")                                   \
  X(TRAILING_TEXT, "text after the document")                                  \
  X(TRAILING_NUL, "a NUL byte after the document")                             \
  X(STRAY_NUL, "a NUL byte between tokens")                                    \
  X(STRAY_CONTROL, "a control character between tokens")                       \
  X(PARTIAL_MARK, "part of a byte order mark")                                 \
  X(COMMENT, "a comment")                                                      \
  X(SINGLE_QUOTES, "single quotes")                                            \
  X(TRAILING_COMMA, "a trailing comma")                                        \
  X(BAD_SEPARATOR, "a missing or wrong separator")                             \
  X(BAD_KEY, "a key that is no string")                                        \
  X(BAD_VALUE, "a missing or misspelt value")                                  \
  X(NON_FINITE, "NaN or Infinity")                                             \
  X(LEADING_ZERO, "a number with a leading zero")                              \
  X(NO_INTEGER, "a number without an integer part")                            \
  X(NO_FRACTION, "a decimal point without digits after it")                    \
  X(NO_EXPONENT, "an exponent without digits")                                 \
  X(BAD_NUMBER, "a number with a stray sign or letter")                        \
  X(RAW_CONTROL, "a raw control character in a string")                        \
  X(BAD_ESCAPE, "an unknown escape")                                           \
  X(BAD_HEX, "a \\u escape without four hex digits")                           \
  X(BROKEN_UTF8, "bytes that are not UTF-8")                                   \
  X(FORBIDDEN_UTF8, "UTF-8 that is overlong, a surrogate or out of range")

#define JSON_TOPIC_ENUMERATOR(name, words) TOPIC_##name,
typedef enum {
  TOPIC_NONE,
  JSON_REQUIRED_TOPICS(JSON_TOPIC_ENUMERATOR)
      JSON_OPEN_TOPICS(JSON_TOPIC_ENUMERATOR) JSON_FLAWS(JSON_TOPIC_ENUMERATOR)
} Topic;

// A set of topics.
typedef uint64_t Topics;
#define TOPIC_BIT(topic) ((Topics)1 << (topic))

#define JSON_TOPIC_MEMBER(name, words) | TOPIC_BIT(TOPIC_##name)
constexpr Topics OPEN_TOPICS = 0 JSON_OPEN_TOPICS(JSON_TOPIC_MEMBER);

// The set must not be empty.
static inline Topic topics_first(Topics topics) {
  return (Topic)__builtin_ctzll(topics);
}

typedef enum {
  VERB_CHANGES,
  VERB_MISROUNDS,
  VERB_REFUSES,
  VERB_ACCEPTS,
  // The rest are always permitted.
  VERB_APPROXIMATES,
  VERB_CLAMPS,
  VERB_UNSIGNS,
  VERB_REORDERS,
  VERB_KEEPS_FIRST,
  VERB_KEEPS_LAST,
  VERB_KEEPS_ALL,
  VERB_COUNT
} Verb;

// Worst first.
typedef enum {
  JSON_ORACLE_VALUE,
  JSON_ORACLE_REFUSAL,
  JSON_ORACLE_LENIENCY,
  JSON_ORACLE_LIMITS,
  JSON_ORACLE_COUNT
} JsonOracle;

const char *topic_words(Topic topic);
const char *verb_words(Verb verb);
JsonOracle json_oracle_for(Verb verb, Topic topic);

#endif
