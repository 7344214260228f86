// The shape of the table of options.

#ifndef HARNESS_CLI_OPTION_TABLE_H
#define HARNESS_CLI_OPTION_TABLE_H

#include <stddef.h>

typedef enum {
  OPTION_FLAG,    // bool
  OPTION_STRING,  // const char *
  OPTION_NUMBER,  // uint64_t
  OPTION_SECONDS, // double
  OPTION_LIST,    // char **, ending in NULL; the option may be repeated
  OPTION_SETTING, // reaches the target as "name=value"
} OptionKind;

typedef struct {
  const char *name;
  const char *argument; // as the help shows it; NULL if it takes none
  OptionKind kind;
  size_t field;
  const char *commands; // separated by spaces
  const char *help;
  const char *fallback; // the default, as a user would type it, or NULL
} OptionRow;

// Ends in a row with no name. A name may recur for different commands.
extern const OptionRow option_table[];

#endif
