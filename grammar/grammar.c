#include "grammar/grammar.h"

uint32_t grammar_find_rule(const Grammar *grammar, const char *name) {
  for (uint32_t rule = 0; rule < grammar->rule_count; rule++)
    if (!strcmp(grammar->rules[rule].name, name))
      return rule;
  return GRAMMAR_NONE;
}

uint32_t grammar_find_token(const Grammar *grammar, const char *name) {
  for (uint32_t type = 0; type < grammar->token_count; type++)
    if (!strcmp(grammar->tokens[type].name, name))
      return type;
  size_t size = strlen(name);
  if (size < 3 || *name != '\'')
    return GRAMMAR_NONE;
  for (uint32_t type = 0; type < grammar->token_count; type++)
    if (text_equal(grammar->tokens[type].literal, (Text){name + 1, size - 2}))
      return type;
  return GRAMMAR_NONE;
}

Lexeme grammar_lexeme(const Rule *rule, const Alternative *alternative) {
  Lexeme lexeme = {rule, alternative, .type = rule->token};
  for (uint32_t i = 0; i < alternative->command_count; i++) {
    LexerCommand command = alternative->commands[i];
    if (command.kind == COMMAND_TYPE)
      lexeme.type = command.argument;
    else if (command.kind == COMMAND_MORE)
      lexeme.more = true;
    else if (command.kind == COMMAND_SKIP || command.kind == COMMAND_CHANNEL)
      lexeme.hidden |= command.kind == COMMAND_SKIP || command.argument;
    else
      lexeme.changes_mode = true;
  }
  return lexeme;
}

uint64_t grammar_cost(const Grammar *grammar, Element element) {
  switch (element.kind) {
  case ELEMENT_TOKEN:
    return grammar->tokens[element.index].reaches_parser ? 1 : COST_NEVER;
  case ELEMENT_CHARS:
    return grammar->sets[element.index].size ? 1 : COST_NEVER;
  case ELEMENT_REPEAT:
    return grammar->blocks[element.index].optional
               ? 1
               : 1 + grammar->blocks[element.index].cost;
  case ELEMENT_RULE:
    if (grammar->rules[element.index].skipped)
      return COST_NEVER;
    if (grammar->rules[element.index].hole)
      return 1;
    break;
  case ELEMENT_BLOCK:
    break;
  }
  return grammar->blocks[element.index].cost;
}

uint32_t crawlfuzz_rule_count(const Grammar *grammar) {
  return grammar->parser_rule_count;
}

const char *crawlfuzz_rule_name(const Grammar *grammar, uint32_t rule) {
  return grammar->rules[rule].name;
}

uint32_t crawlfuzz_alternative_count(const Grammar *grammar, uint32_t rule) {
  return grammar->blocks[rule].alternative_count;
}

const char *crawlfuzz_label(const Grammar *grammar, uint32_t rule,
                            uint32_t alternative) {
  return grammar->blocks[rule].alternatives[alternative].label;
}
