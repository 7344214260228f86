#include "harness/cli/options.h"
#include "harness/cli/option_table.h"
#include "harness/core/words.h"

#include <getopt.h>
#include <math.h>

// What getopt_long returns for the table's first row; letters lie below it.
enum { FIRST_ROW = 256 };

static bool takes(const Command *command, const OptionRow *row) {
  return words_contain(row->commands, command->name);
}

// Takes ownership of `item`.
static void append(char ***list, char *item) {
  size_t length = words_count(*list);
  *list = g_renew(char *, *list, length + 2);
  (*list)[length] = item;
  (*list)[length + 1] = nullptr;
}

static bool read_seconds(const char *text, double *seconds) {
  char *end = nullptr;
  *seconds = g_ascii_strtod(text, &end);
  return end != text && !*end && isfinite(*seconds) && *seconds >= 0;
}

static bool store(Options *options, const OptionRow *row, const char *value,
                  CrawlfuzzError *error) {
  void *field = (char *)options + row->field;
  switch (row->kind) {
  case OPTION_FLAG:
    *(bool *)field = true;
    break;
  case OPTION_STRING:
    *(const char **)field = value;
    break;
  case OPTION_NUMBER:
    return g_ascii_string_to_unsigned(value, 10, 0, UINT64_MAX, field,
                                      nullptr) ||
           crawlfuzz_fail(error, "--%s takes a whole number, not '%s'",
                          row->name, value);
  case OPTION_SECONDS:
    return read_seconds(value, field) ||
           crawlfuzz_fail(error, "--%s takes a number of seconds, not '%s'",
                          row->name, value);
  case OPTION_LIST:
    append(field, g_strdup(value));
    break;
  case OPTION_SETTING:
    append(field, g_strconcat(row->name, "=", value, nullptr));
    break;
  }
  return true;
}

static GArray *getopt_table(const Command *command) {
  GArray *table = g_array_new(true, true, sizeof(struct option));
  struct option help = {"help", no_argument, nullptr, 'h'};
  g_array_append_val(table, help);
  for (const OptionRow *row = option_table; row->name; row++) {
    struct option entry = {row->name,
                           row->argument ? required_argument : no_argument,
                           nullptr, FIRST_ROW + (int)(row - option_table)};
    if (!takes(command, row))
      continue;
    g_array_append_val(table, entry);
    // Users of other fuzzers are used to --max_mutations.
    g_autofree char *other = g_strdelimit(g_strdup(row->name), "-", '_');
    entry.name = g_intern_string(other);
    g_array_append_val(table, entry);
  }
  return table;
}

static bool refuse(const Command *command, int code, const char *argument,
                   CrawlfuzzError *error) {
  if (code == ':')
    return crawlfuzz_fail(error, "%s needs a value", argument);
  char letter[] = {'-', (char)optopt, '\0'};
  bool is_letter = optopt > 0 && optopt < FIRST_ROW;
  return crawlfuzz_fail(error, "%s has no option %s; see 'crawlfuzz %s --help'",
                        command->name, is_letter ? letter : argument,
                        command->name);
}

// The usage is the rule: an option outside brackets is required, and so is an
// operand if it starts with one.
static bool check_usage(const Options *options, const Command *command,
                        CrawlfuzzError *error) {
  g_auto(GStrv) words = g_strsplit(command->usage, " ", -1);
  size_t least = g_ascii_isupper(words[0][0]) ? 1 : 0;
  size_t most = g_str_has_suffix(words[0], "...") ? SIZE_MAX : least;
  bool fits = options->operand_count >= least && options->operand_count <= most;
  for (char **word = words; *word; word++)
    if (g_str_has_prefix(*word, "--"))
      fits = fits && options_given(options, *word + 2);
  return fits ||
         crawlfuzz_fail(error, "usage: crawlfuzz %s %s; --help has an example",
                        command->name, command->usage);
}

bool options_parse(Options *options, const Command *command, int count,
                   char **arguments, CrawlfuzzError *error) {
  *options = (Options){};
  for (const OptionRow *row = option_table; row->name; row++)
    if (row->fallback && takes(command, row))
      store(options, row, row->fallback, error);

  g_autoptr(GArray) table = getopt_table(command);
  const struct option *entries = (const void *)table->data;
  int code = 0;
  while ((code = getopt_long(count, arguments, ":h", entries, nullptr)) != -1) {
    if (code == 'h') {
      append(&options->given, g_strdup("help"));
      return true;
    }
    if (code < FIRST_ROW)
      return refuse(command, code, arguments[optind - 1], error);
    const OptionRow *row = &option_table[code - FIRST_ROW];
    append(&options->given, g_strdup(row->name));
    if (!store(options, row, optarg, error))
      return false;
  }
  // Incremental Monkey's users have no habit of naming a target.
  if (!options->session.target && options_given(options, "parse-permissive"))
    options->session.target = "ipasir";
  options->operands = arguments + optind;
  options->operand_count = (size_t)(count - optind);
  return check_usage(options, command, error);
}

bool options_given(const Options *options, const char *name) {
  return options->given &&
         g_strv_contains((const char *const *)options->given, name);
}

void options_clear(Options *options) {
  g_strfreev(options->given);
  for (const OptionRow *row = option_table; row->name; row++)
    if (row->kind == OPTION_LIST)
      g_clear_pointer((char ***)((char *)options + row->field), g_strfreev);
}

static void print_option(const OptionRow *row) {
  enum { WIDTH = 22 };
  g_autofree char *name = g_strjoin(" ", row->name, row->argument, nullptr);
  if (strlen(name) > WIDTH)
    printf("  --%s\n    %*s", name, WIDTH, "");
  else
    printf("  --%-*s", WIDTH, name);
  printf(" %s", row->help);
  if (row->fallback)
    printf(" (default %s)", row->fallback);
  putchar('\n');
}

void options_print_help(const Command *command) {
  printf("Usage: crawlfuzz %s %s\n\n%c%s.\n\nOptions:\n", command->name,
         command->usage, g_ascii_toupper(command->summary[0]),
         command->summary + 1);
  for (const OptionRow *row = option_table; row->name; row++)
    if (takes(command, row))
      print_option(row);
  printf("\nExample:\n  %s\n", command->example);
}
