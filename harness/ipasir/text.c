#include "harness/ipasir/text.h"

#include <inttypes.h>

static const char *const keywords[] = {
    [CALL_ADD] = "add",     [CALL_ASSUME] = "assume",
    [CALL_SOLVE] = "solve", [CALL_HAVOC_INIT] = "havoc_init",
    [CALL_HAVOC] = "havoc",
};

// Reading ---------------------------------------------------------------------
//
// Each reader returns what is wrong with its line, or NULL.

static const char *next_word(char **rest) {
  return strtok_r(nullptr, " \t\r", rest);
}

static const char *read_literals(Trace *trace, CallKind kind, char **rest) {
  for (const char *word; (word = next_word(rest));) {
    gint64 name;
    if (!g_ascii_string_to_signed(word, 10, -INT_MAX, INT_MAX, &name, nullptr))
      return "a literal is a whole number within 32 bits";
    if (!name)
      return kind == CALL_ADD ? nullptr : "0 cannot be assumed";
    trace_push(trace, (int)name);
  }
  return kind == CALL_ADD ? "a clause ends with 0" : nullptr;
}

static const char *read_answer(Call *call, const char *word) {
  call->answer = !g_strcmp0(word, "10")   ? ANSWER_SAT
                 : !g_strcmp0(word, "20") ? ANSWER_UNSAT
                                          : ANSWER_NONE;
  return word && !call->answer ? "an answer is 10 or 20" : nullptr;
}

static const char *read_seed(Call *call, const char *word) {
  return word && g_ascii_string_to_unsigned(word, 10, 0, UINT64_MAX,
                                            &call->seed, nullptr)
             ? nullptr
             : "havoc takes a seed, a whole number within 64 bits";
}

static const char *read_call(Trace *trace, char *line) {
  char *rest;
  const char *keyword = strtok_r(line, " \t\r", &rest);
  Call call = {};
  while (g_ascii_strcasecmp(keyword ? keyword : "", keywords[call.kind]))
    if (++call.kind == G_N_ELEMENTS(keywords))
      return "a line starts with add, assume, solve, havoc or havoc_init";
  const char *flaw =
      call.kind <= CALL_ASSUME  ? read_literals(trace, call.kind, &rest)
      : call.kind == CALL_SOLVE ? read_answer(&call, next_word(&rest))
                                : read_seed(&call, next_word(&rest));
  trace_end(trace, call);
  return !flaw && next_word(&rest) ? "a line holds one call" : flaw;
}

CrawlfuzzText trace_split_text(CrawlfuzzText *rest) {
  while (rest->size && g_ascii_isspace(*rest->data))
    *rest = (CrawlfuzzText){rest->data + 1, rest->size - 1};
  if (!rest->size)
    return (CrawlfuzzText){};
  const char *end = memchr(rest->data, '\n', rest->size);
  CrawlfuzzText line = {rest->data,
                        end ? (size_t)(end - rest->data) : rest->size};
  *rest = (CrawlfuzzText){rest->data + line.size, rest->size - line.size};
  return line;
}

bool trace_read_text(Trace *trace, const char *name, CrawlfuzzText text,
                     CrawlfuzzError *error) {
  CrawlfuzzText rest = text;
  for (CrawlfuzzText line; (line = trace_split_text(&rest)).data;) {
    g_autofree char *copy = g_strndup(line.data, line.size);
    const char *flaw =
        strlen(copy) < line.size ? "this is not text" : read_call(trace, copy);
    if (!flaw)
      continue;
    size_t number = 1;
    for (const char *at = text.data; at < line.data; at++)
      number += *at == '\n';
    return crawlfuzz_fail(error, "%s:%zu: %s", name, number, flaw);
  }
  return true;
}

// Writing ---------------------------------------------------------------------

void trace_write_literals(const Trace *trace, Literals literals, GString *out) {
  for (unsigned i = 0; i < literals.count; i++) {
    char word[16];
    snprintf(word, sizeof word, " %d", trace_name(trace, literals.at[i]));
    g_string_append(out, word);
  }
}

void trace_write_call(const Trace *trace, const Call *call, GString *out) {
  g_string_append(out, keywords[call->kind]);
  trace_write_literals(trace, trace_literals(trace, call), out);
  if (call->kind == CALL_ADD)
    g_string_append(out, " 0");
  else if (call->kind == CALL_SOLVE && call->answer)
    g_string_append_printf(out, " %d", call->answer);
  else if (call->kind >= CALL_HAVOC_INIT)
    g_string_append_printf(out, " %" PRIu64, call->seed);
}

GString *trace_as_text(const Trace *trace) {
  GString *out = g_string_new(nullptr);
  TRACE_EACH(call, trace) {
    trace_write_call(trace, call, out);
    g_string_append_c(out, '\n');
  }
  return out;
}

GString *trace_as_icnf(const Trace *trace) {
  GString *out = g_string_new("p inccnf\n");
  g_autoptr(GArray) assumed = literals_new();
  TRACE_EACH(call, trace) {
    if (call->kind == CALL_ADD) {
      size_t start = out->len;
      trace_write_literals(trace, trace_literals(trace, call), out);
      g_string_erase(g_string_append(out, " 0\n"), (gssize)start, 1);
    } else if (call->kind == CALL_SOLVE) {
      trace_write_literals(trace, trace_assumptions(trace, call, assumed),
                           g_string_append_c(out, 'a'));
      g_string_append(out, " 0\n");
    }
  }
  return out;
}
