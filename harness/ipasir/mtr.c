#include "harness/ipasir/mtr.h"

// By opcode. Literals are words, 2 * variable + sign, that end with a zero one.
static const Call opcodes[] = {
    {.kind = CALL_ADD},
    {.kind = CALL_ASSUME},
    {.kind = CALL_SOLVE},
    {.kind = CALL_SOLVE, .answer = ANSWER_UNSAT},
    {.kind = CALL_SOLVE, .answer = ANSWER_SAT},
    {.kind = CALL_HAVOC_INIT},
    {.kind = CALL_HAVOC},
};

enum {
  OPCODES = G_N_ELEMENTS(opcodes),
  WORD = 4,
  SEED = 8,
  PERMITTED_VARIABLE = (1 << 24) - 1,
};

typedef struct {
  const uint8_t *at, *end;
  bool permissive;
} Reader;

static uint64_t read_number(Reader *reader, unsigned size) {
  uint64_t number = 0;
  for (unsigned i = 0; i < size; i++)
    number |= (uint64_t)*reader->at++ << 8 * i;
  return number;
}

static bool is_complete(Reader reader, CallKind kind) {
  if (kind >= CALL_SOLVE)
    return kind == CALL_SOLVE || reader.end - reader.at >= SEED;
  while (reader.end - reader.at >= WORD)
    if (!read_number(&reader, WORD))
      return true;
  return false;
}

static bool read_literals(Reader *reader, Trace *trace) {
  for (uint64_t word; (word = read_number(reader, WORD));) {
    int variable = (int)(word / 2);
    if (reader->permissive)
      variable = MIN(variable, PERMITTED_VARIABLE);
    if (variable)
      trace_push(trace, word % 2 ? -variable : variable);
    else if (!reader->permissive)
      return false;
  }
  return true;
}

// Returns what is wrong with the call, or NULL.
static const char *read_call(Reader *reader, Trace *trace) {
  uint8_t opcode = *reader->at++;
  if (opcode >= OPCODES && !reader->permissive)
    return "has an unknown opcode";
  Call call = opcodes[opcode % OPCODES];
  if (!is_complete(*reader, call.kind))
    return "is truncated";
  if (call.kind >= CALL_HAVOC_INIT)
    call.seed = read_number(reader, SEED);
  if (call.kind <= CALL_ASSUME && !read_literals(reader, trace))
    return "has a literal of variable 0";
  trace_end(trace, call);
  return nullptr;
}

bool mtr_has_magic(CrawlfuzzText file) {
  return file.size >= MTR_MAGIC_SIZE &&
         !memcmp(file.data, MTR_MAGIC, MTR_MAGIC_SIZE);
}

bool mtr_read(Trace *trace, const char *name, CrawlfuzzText file,
              bool permissive, CrawlfuzzError *error) {
  static const char advice[] = "--parse-permissive reads it anyway";
  if (!permissive && !mtr_has_magic(file))
    return crawlfuzz_fail(error, "%s lacks the header of a .mtr trace; %s",
                          name, advice);
  const uint8_t *start = (const uint8_t *)file.data;
  Reader reader = {start + MIN(file.size, MTR_MAGIC_SIZE), start + file.size,
                   permissive};
  while (reader.at < reader.end) {
    ptrdiff_t offset = reader.at - start;
    const char *flaw = read_call(&reader, trace);
    if (flaw)
      return permissive ||
             crawlfuzz_fail(error, "%s: the call at byte %td %s; %s", name,
                            offset, flaw, advice);
  }
  return true;
}

static void write_number(GString *out, uint64_t number, unsigned size) {
  for (unsigned i = 0; i < size; i++)
    g_string_append_c(out, (char)(number >> 8 * i));
}

GString *trace_as_mtr(const Trace *trace) {
  GString *out = g_string_new_len(MTR_MAGIC, MTR_MAGIC_SIZE);
  TRACE_EACH(call, trace) {
    unsigned opcode = 0;
    while (opcodes[opcode].kind != call->kind ||
           opcodes[opcode].answer != call->answer)
      opcode++;
    write_number(out, opcode, 1);
    Literals literals = trace_literals(trace, call);
    for (unsigned i = 0; i < literals.count; i++) {
      int name = trace_name(trace, literals.at[i]);
      write_number(out, 2 * (uint64_t)abs(name) + (name < 0), WORD);
    }
    if (call->kind <= CALL_ASSUME)
      write_number(out, 0, WORD);
    if (call->kind >= CALL_HAVOC_INIT)
      write_number(out, call->seed, SEED);
  }
  return out;
}
