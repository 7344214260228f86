// The build defines BUILTINS as BUILTIN(name) for each embedded grammar.

#include "grammar/grammar.h"

const char *grammar_builtin(const char *name) {
#define BUILTIN(language)                                                      \
  if (!strcmp(name, #language))                                                \
    return language_##language;
  BUILTINS
  return nullptr;
}
