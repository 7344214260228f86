#include "harness/cli/crawl/mysql_validator.h"

#include "harness/mysql/scratch.h"

#include <math.h>
#include <signal.h>

enum { ERROR_SYNTAX = 1064 };

// What may make a query's rows differ between runs or between correct engines.
static const char unsettling_words[] =
    "\\b(LIMIT|OVER|GROUP_CONCAT|JSON_\\w+AGG|ANY_VALUE|RAND\\w*|UUID\\w*|NOW"
    "|CUR(DATE|TIME|RENT_\\w+)|LOCALTIME\\w*|SYSDATE|UTC_\\w+|UNIX_TIMESTAMP"
    "|TIME|DATABASE|SCHEMA|\\w*USER|VERSION|\\w+_ROWS|ROW_COUNT)\\b|@";

static const char creation[] =
    "^\\s*CREATE\\b.*?\\b(TABLE|VIEW)\\s+(?:IF\\s+NOT\\s+EXISTS\\s+)?"
    "((?:`[^`\\n]*`)+|[^\\s(;]+)";

typedef struct {
  Validator validator;
  MysqlScratch scratch;
  GRegex *unsettling, *creation;
  Arena arena;
} MysqlValidator;

// Ctrl-C must not leave the scratch database behind. A second one does.
static volatile sig_atomic_t is_interrupted;

static void interrupt(int signal_number) { is_interrupted = signal_number; }

static void catch_interruptions(void (*handler)(int)) {
  struct sigaction action = {.sa_handler = handler,
                             .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

// Results --------------------------------------------------------------------

// Runners read `I` as 32 bits, and print `R` with three decimals.
static bool fits_type(Text value, char type) {
  return !value.data || type == 'T' ||
         fabs(g_ascii_strtod(value.data, nullptr)) <=
             (type == 'I' ? INT32_MAX : 1e9);
}

static Rowsort results_of(Arena *arena, MysqlAnswer answer) {
  size_t width = strlen(answer.types);
  char *types = (char *)arena_copy(arena, answer.types, width).data;
  for (size_t i = 0; i < answer.value_count; i++)
    if (!fits_type(answer.values[i], types[i % width]))
      types[i % width] = 'T';
  Text *values = ARENA_NEW(arena, Text, answer.value_count);
  for (size_t i = 0; i < answer.value_count; i++) {
    Text value = answer.values[i];
    if (!value.data)
      values[i] = text_of("NULL");
    else if (types[i % width] == 'R')
      values[i] =
          arena_printf(arena, "%.3f", g_ascii_strtod(value.data, nullptr));
    else
      values[i] = value;
  }
  return rowsort_values(arena, types, values, answer.value_count);
}

// Judging --------------------------------------------------------------------

static void reject(Arena *arena, MysqlAnswer answer, Statement *statement) {
  statement->fails = true;
  statement->is_unparsed = answer.error == ERROR_SYNTAX;
  statement->error =
      arena_printf(arena, "%s (error %u)", answer.message, answer.error);
  statement->cause = statement->is_unparsed
                         ? text_of("syntax error")
                         : arena_printf(arena, "%s", answer.message);
}

// Stops at the first line that fails.
static MysqlAnswer run_lines(MysqlValidator *self, Text lines) {
  MysqlAnswer answer = {};
  while (lines.size && !answer.error)
    answer = mysql_client_run(self->scratch.client, text_take_line(&lines));
  return answer;
}

// A user's grammar brings no clean-up, yet each statement is to start afresh.
static Text find_cleanup(MysqlValidator *self, Text text) {
  g_autoptr(GMatchInfo) match = nullptr;
  if (!g_regex_match_full(self->creation, text.data, (gssize)text.size, 0, 0,
                          &match, nullptr))
    return (Text){};
  g_autofree char *drop = g_match_info_expand_references(
      match, "DROP \\1 IF EXISTS \\2;\n", nullptr);
  return mysql_reaches_out(self->scratch.reach, text_of(drop))
             ? (Text){}
             : arena_copy(&self->arena, drop, strlen(drop));
}

static MysqlAnswer run(MysqlValidator *self, Statement *statement) {
  Text text = statement->text;
  statement->is_only_prepared = mysql_reaches_out(self->scratch.reach, text);
  if (statement->is_only_prepared)
    return mysql_client_prepare(self->scratch.client, text);
  MysqlAnswer answer = mysql_client_run(self->scratch.client, text);
  if (answer.error)
    return answer;
  if (!statement->cleanup.size)
    statement->cleanup = find_cleanup(self, text);
  if (statement->wants_results && *answer.types &&
      !g_regex_match_full(self->unsettling, text.data, (gssize)text.size, 0, 0,
                          nullptr, nullptr))
    statement->results = results_of(&self->arena, answer);
  return answer;
}

static bool judge(Validator *validator, Statement *statement,
                  CrawlfuzzError *error) {
  MysqlValidator *self = (MysqlValidator *)validator;
  if (is_interrupted)
    return crawlfuzz_fail(error, "interrupted");
  arena_reset(&self->arena);
  MysqlAnswer answer = run_lines(self, statement->setup);
  if (!statement->text.data)
    return !answer.error ||
           crawlfuzz_fail(error, "cannot set up tables: %s", answer.message);
  if (!answer.error)
    answer = run(self, statement);
  if (mysql_answer_is_lost(answer))
    return crawlfuzz_fail(error, "%s; database %s is left. It was to run: %.*s",
                          answer.message, self->scratch.name,
                          TEXT_ARGUMENTS(statement->text));
  if (answer.error)
    reject(&self->arena, answer, statement);
  run_lines(self, statement->cleanup);
  return true;
}

static void close_validator(Validator *validator) {
  MysqlValidator *self = (MysqlValidator *)validator;
  mysql_scratch_close(&self->scratch);
  catch_interruptions(SIG_DFL);
  g_regex_unref(self->unsettling);
  g_regex_unref(self->creation);
  arena_free(&self->arena);
  g_free(self);
}

Validator *mysql_validator_open(const char *address, CrawlfuzzError *error) {
  MysqlScratch scratch;
  if (!mysql_scratch_open(&scratch, address, error))
    return nullptr;
  catch_interruptions(interrupt);
  MysqlValidator *self = g_new(MysqlValidator, 1);
  *self = (MysqlValidator){
      .validator = {judge, close_validator},
      .scratch = scratch,
      .unsettling = g_regex_new(unsettling_words, G_REGEX_CASELESS, 0, nullptr),
      .creation = g_regex_new(creation, G_REGEX_CASELESS, 0, nullptr)};
  return &self->validator;
}
