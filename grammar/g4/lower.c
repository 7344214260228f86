#include "grammar/g4/lower.h"

#include "grammar/g4/chars.h"
#include "grammar/g4/scan.h"
#include "grammar/g4/symbols.h"

// The first bounds how deep a shortest derivation goes.
enum { MAX_RULES = 20000, MAX_ALTERNATIVES = 16000, ASCII_SIZE = 128 };

constexpr float default_chance = 0.5F;
constexpr float default_lexer_loop_chance = 0.7F;

typedef struct {
  Arena *arena;
  const GrammarSettings *settings;
  CrawlfuzzError *error;
  bool failed;
  Symbols symbols;
  Rule *rules;
  GArray *blocks, *alternatives, *sets;
  GArray *first_alternatives; // by block, until `alternatives` stops moving
  GArray *elements;           // a stack of the unfinished alternatives'
  GArray *ranges;             // of the set being made
  uint32_t ascii_sets[2][ASCII_SIZE]; // plus one, by `fold` and character
  uint32_t rule;                      // being lowered
  bool fold;
} Lowerer;

[[gnu::format(printf, 3, 4)]]
static void fail(Lowerer *lowerer, uint32_t line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (!lowerer->failed)
    g4_fail(lowerer->error, lowerer->rules[lowerer->rule].file, line, "%s",
            cause);
  lowerer->failed = true;
}

static bool in_parser_rule(const Lowerer *lowerer) {
  return lowerer->rules[lowerer->rule].kind == RULE_PARSER;
}

static void *keep(Arena *arena, const void *items, size_t size) {
  return (void *)arena_copy(arena, items, size).data;
}

static void push(Lowerer *lowerer, ElementKind kind, uint32_t index) {
  Element element = {kind, index};
  g_array_append_val(lowerer->elements, element);
}

// Characters -----------------------------------------------------------------

static uint32_t finish_set(Lowerer *lowerer, uint32_t written) {
  CharSet set = chars_finish(lowerer->arena, lowerer->ranges);
  set.written = written;
  g_array_set_size(lowerer->ranges, 0);
  g_array_append_val(lowerer->sets, set);
  return lowerer->sets->len - 1;
}

static uint32_t set_of_character(Lowerer *lowerer, uint32_t character) {
  uint32_t uncached = 0;
  uint32_t *known = character < ASCII_SIZE
                        ? &lowerer->ascii_sets[lowerer->fold][character]
                        : &uncached;
  if (!*known) {
    chars_add_range(lowerer->ranges, (CharRange){character, character},
                    lowerer->fold);
    *known = finish_set(lowerer, character) + 1;
  }
  return *known - 1;
}

static void push_characters(Lowerer *lowerer, const SyntaxElement *literal) {
  const char *cursor = literal->text + 1;
  if (*cursor == '\'')
    fail(lowerer, literal->line, "a literal cannot be empty: %s",
         literal->text);
  while (*cursor != '\'' && !lowerer->failed) {
    uint32_t character = chars_decode(&cursor);
    if (character == GRAMMAR_NONE)
      fail(lowerer, literal->line, "malformed escape in %s", literal->text);
    else
      push(lowerer, ELEMENT_CHARS, set_of_character(lowerer, character));
  }
}

static uint32_t only_character(Lowerer *lowerer, const char *literal,
                               uint32_t line) {
  const char *cursor = literal + 1;
  uint32_t character = chars_decode(&cursor);
  if (character != GRAMMAR_NONE && *cursor == '\'')
    return character;
  fail(lowerer, line, "%s must be a single character here", literal);
  return 0;
}

static void add_range(Lowerer *lowerer, const SyntaxElement *element) {
  CharRange range;
  range.first = only_character(lowerer, element->text, element->line);
  range.last = element->last
                   ? only_character(lowerer, element->last, element->line)
                   : range.first;
  if (range.first > range.last)
    fail(lowerer, element->line, "the range from %s runs backwards",
         element->text);
  else
    chars_add_range(lowerer->ranges, range, lowerer->fold);
}

// Calls `add` for each member of what follows a `~`.
static void each_member(Lowerer *lowerer, const SyntaxElement *set,
                        void (*add)(Lowerer *, const SyntaxElement *)) {
  for (const SyntaxAlternative *alternative = set->alternatives; alternative;
       alternative = alternative->next) {
    const SyntaxElement *member = alternative->elements;
    if (!member || member->next)
      fail(lowerer, set->line, "`~` takes only single symbols");
    else if (member->kind == SYNTAX_BLOCK)
      each_member(lowerer, member, add);
    else
      add(lowerer, member);
  }
}

static void add_characters(Lowerer *lowerer, const SyntaxElement *element) {
  CrawlfuzzError cause;
  if (element->kind == SYNTAX_LITERAL || element->kind == SYNTAX_RANGE)
    add_range(lowerer, element);
  else if (element->kind != SYNTAX_SET)
    fail(lowerer, element->line,
         "in a lexer rule, `~` takes only characters, ranges and sets");
  else if (!chars_add_set(lowerer->ranges, element->text, lowerer->fold,
                          &cause))
    fail(lowerer, element->line, "%s", cause.message);
}

static void push_character_set(Lowerer *lowerer, const SyntaxElement *element) {
  if (element->kind == SYNTAX_ANY || element->kind == SYNTAX_NOT) {
    each_member(lowerer, element, add_characters);
    chars_negate(lowerer->ranges);
  } else {
    add_characters(lowerer, element);
  }
  push(lowerer, ELEMENT_CHARS, finish_set(lowerer, GRAMMAR_NONE));
}

// Commands and predicates ----------------------------------------------------

static uint32_t command_argument(Lowerer *lowerer, CommandKind kind,
                                 const SyntaxName *command) {
  const char *value = command->value ? command->value : "";
  if (kind == COMMAND_CHANNEL)
    return strcmp(value, "0") && strcmp(value, "DEFAULT_TOKEN_CHANNEL");
  if (kind != COMMAND_TYPE && kind != COMMAND_MODE && kind != COMMAND_PUSH_MODE)
    return 0;
  const Symbols *symbols = &lowerer->symbols;
  uint32_t number = symbols_find(kind == COMMAND_TYPE ? symbols->token_numbers
                                                      : symbols->mode_numbers,
                                 strcmp(value, "0") ? value : "DEFAULT_MODE");
  if (number == GRAMMAR_NONE)
    fail(lowerer, command->line,
         kind == COMMAND_TYPE ? "undefined token `%s`" : "undefined mode `%s`",
         value);
  return number;
}

static LexerCommand lower_command(Lowerer *lowerer, const SyntaxName *command) {
  static const char *const names[] = {
      [COMMAND_SKIP] = "skip",       [COMMAND_MORE] = "more",
      [COMMAND_TYPE] = "type",       [COMMAND_CHANNEL] = "channel",
      [COMMAND_MODE] = "mode",       [COMMAND_PUSH_MODE] = "pushMode",
      [COMMAND_POP_MODE] = "popMode"};
  for (CommandKind kind = 0; kind < G_N_ELEMENTS(names); kind++)
    if (g_ascii_tolower(*command->name) == *names[kind] && // as in ANTLR
        !strcmp(command->name + 1, names[kind] + 1))
      return (LexerCommand){kind, command_argument(lowerer, kind, command)};
  fail(lowerer, command->line, "unknown lexer command `%s`", command->name);
  return (LexerCommand){};
}

static void lower_commands(Lowerer *lowerer, const SyntaxName *list,
                           Alternative *alternative) {
  for (const SyntaxName *command = list; command; command = command->next)
    alternative->command_count++;
  LexerCommand *commands =
      ARENA_NEW(lowerer->arena, LexerCommand, alternative->command_count);
  alternative->commands = commands;
  for (; list; list = list->next)
    *commands++ = lower_command(lowerer, list);
}

static bool is_false(const Lowerer *lowerer, const char *code) {
  for (const GrammarSetting *given = lowerer->settings->predicates;
       given && given->name; given++) {
    if (!strstr(code, given->name))
      continue;
    bool negated = *given->name != '!' && *code == '!';
    return !strcmp(given->value, negated ? "true" : "false");
  }
  return !g_ascii_strcasecmp(code, "false");
}

static void lower_predicate(Lowerer *lowerer, const char *code,
                            Alternative *alternative) {
  char *end;
  double weight = g_ascii_strtod(code, &end);
  if (end != code && !*end && weight >= 0)
    alternative->weight = (float)MIN(weight, MAX_WEIGHT);
  else if (is_false(lowerer, code))
    alternative->disabled = true;
  else if (g_ascii_strcasecmp(code, "true"))
    lowerer->rules[lowerer->rule].has_predicate = true;
}

// Blocks ---------------------------------------------------------------------

static bool has_option(const SyntaxName *options, const char *name,
                       const char *value) {
  const SyntaxName *option = syntax_find(options, name);
  return option && !strcmp(option->value, value);
}

static uint32_t new_block(Lowerer *lowerer) {
  uint32_t index = lowerer->blocks->len;
  g_array_set_size(lowerer->blocks, index + 1);
  g_array_set_size(lowerer->first_alternatives, index + 1);
  return index;
}

// Returns the first of the `count` alternatives that it reserves.
static uint32_t place_block(Lowerer *lowerer, uint32_t index,
                            const SyntaxElement *syntax, uint32_t count) {
  if (count > MAX_ALTERNATIVES)
    fail(lowerer, syntax->line, "more than %d alternatives; split them up",
         MAX_ALTERNATIVES);
  uint32_t first = lowerer->alternatives->len;
  g_array_set_size(lowerer->alternatives, first + count);
  g_array_index(lowerer->first_alternatives, uint32_t, index) = first;
  g_array_index(lowerer->blocks, Block, index) =
      (Block){.alternative_count = count,
              .rule = lowerer->rule,
              .line = syntax->line,
              .optional = syntax->optional,
              .loops = syntax->loops,
              .lazy = syntax->lazy,
              .chance = syntax->loops && !in_parser_rule(lowerer)
                            ? default_lexer_loop_chance
                            : default_chance};
  return first;
}

static void push_element(Lowerer *lowerer, const SyntaxElement *element);

static Alternative lower_alternative(Lowerer *lowerer,
                                     const SyntaxAlternative *syntax) {
  GArray *stack = lowerer->elements;
  guint base = stack->len;
  for (const SyntaxElement *part = syntax->elements; part; part = part->next)
    push_element(lowerer, part);
  Alternative alternative = {
      .elements = keep(lowerer->arena, &g_array_index(stack, Element, base),
                       (stack->len - base) * sizeof(Element)),
      .element_count = stack->len - base,
      .weight = 1,
      .right_associative = has_option(syntax->options, "assoc", "right"),
      .same_level = has_option(syntax->options, "level", "same"),
      .label = syntax->label};
  g_array_set_size(stack, base);
  for (const SyntaxName *code = syntax->predicates; code; code = code->next)
    lower_predicate(lowerer, code->name, &alternative);
  if (syntax->commands)
    lower_commands(lowerer, syntax->commands, &alternative);
  return alternative;
}

static void lower_block(Lowerer *lowerer, uint32_t index,
                        const SyntaxElement *syntax) {
  uint32_t count = 0;
  for (const SyntaxAlternative *each = syntax->alternatives; each;
       each = each->next)
    count++;
  uint32_t slot = place_block(lowerer, index, syntax, count);
  for (const SyntaxAlternative *each = syntax->alternatives; each;
       each = each->next) {
    Alternative alternative = lower_alternative(lowerer, each);
    if (syntax->kind == SYNTAX_REPEAT && count == 1 && alternative.weight < 1) {
      g_array_index(lowerer->blocks, Block, index).chance = alternative.weight;
      alternative.weight = 1;
    }
    g_array_index(lowerer->alternatives, Alternative, slot++) = alternative;
  }
}

// Token sets reuse `ranges`, over token types instead of characters.
static void add_token(Lowerer *lowerer, const SyntaxElement *element) {
  uint32_t type = element->text ? symbols_find(lowerer->symbols.token_numbers,
                                               element->text)
                                : GRAMMAR_NONE;
  if (type == GRAMMAR_NONE)
    fail(lowerer, element->line, "in a parser rule, `~` takes only tokens");
  else
    chars_add_range(lowerer->ranges, (CharRange){type, type}, false);
}

static void push_token_set(Lowerer *lowerer, const SyntaxElement *syntax) {
  GArray *ranges = lowerer->ranges;
  uint32_t token_count = lowerer->symbols.token_names->len;
  g_autofree bool *excluded = g_new0(bool, token_count);
  each_member(lowerer, syntax, add_token);
  for (guint i = 0; i < ranges->len; i++)
    excluded[g_array_index(ranges, CharRange, i).first] = true;
  g_array_set_size(ranges, 0);

  Element *members = ARENA_NEW(lowerer->arena, Element, token_count);
  uint32_t count = 0;
  for (uint32_t type = TOKEN_EOF + 1; type < token_count; type++)
    if (!excluded[type])
      members[count++] = (Element){ELEMENT_TOKEN, type};
  uint32_t index = new_block(lowerer);
  uint32_t first = place_block(lowerer, index, syntax, count);
  for (uint32_t i = 0; i < count; i++)
    g_array_index(lowerer->alternatives, Alternative, first + i) =
        (Alternative){.elements = &members[i], .element_count = 1, .weight = 1};
  push(lowerer, ELEMENT_BLOCK, index);
}

static void push_rule(Lowerer *lowerer, const SyntaxElement *reference) {
  uint32_t rule = symbols_find(lowerer->symbols.rule_numbers, reference->text);
  if (rule == GRAMMAR_NONE)
    fail(lowerer, reference->line,
         "undefined rule `%s`; define it, or import its grammar",
         reference->text);
  else if (!in_parser_rule(lowerer) &&
           rule < lowerer->symbols.parser_rule_count)
    fail(lowerer, reference->line,
         "a lexer rule cannot use the parser rule `%s`; make that a fragment",
         reference->text);
  push(lowerer, ELEMENT_RULE, rule);
}

static void push_symbol(Lowerer *lowerer, const SyntaxElement *symbol) {
  uint32_t type = symbols_find(lowerer->symbols.token_numbers, symbol->text);
  if (type == TOKEN_EOF || (type != GRAMMAR_NONE && in_parser_rule(lowerer)))
    push(lowerer, ELEMENT_TOKEN, type);
  else if (symbol->kind == SYNTAX_LITERAL)
    push_characters(lowerer, symbol);
  else
    push_rule(lowerer, symbol);
}

static void push_element(Lowerer *lowerer, const SyntaxElement *element) {
  SyntaxKind kind = element->kind;
  if (kind == SYNTAX_NAME || kind == SYNTAX_LITERAL) {
    push_symbol(lowerer, element);
  } else if (kind == SYNTAX_BLOCK || kind == SYNTAX_REPEAT) {
    uint32_t index = new_block(lowerer);
    lower_block(lowerer, index, element);
    push(lowerer, kind == SYNTAX_BLOCK ? ELEMENT_BLOCK : ELEMENT_REPEAT, index);
  } else if (!in_parser_rule(lowerer)) {
    push_character_set(lowerer, element);
  } else if (kind == SYNTAX_ANY || kind == SYNTAX_NOT) {
    push_token_set(lowerer, element);
  } else {
    fail(lowerer, element->line,
         "only a lexer rule can hold characters such as %s", element->text);
  }
}

// The whole ------------------------------------------------------------------

static void lower_rule(Lowerer *lowerer, const SyntaxName *grammar_options) {
  const Symbols *symbols = &lowerer->symbols;
  const SyntaxRule *rule = symbols->rules->pdata[lowerer->rule];
  lowerer->rules[lowerer->rule] = (Rule){
      .name = rule->name,
      .file = rule->file,
      .kind = rule->kind,
      .hole = rule->kind == RULE_PARSER &&
              has_option(rule->options, "hole", "true"),
      .has_action = rule->has_action,
      .token = rule->kind == RULE_LEXER
                   ? symbols_find(symbols->token_numbers, rule->name)
                   : GRAMMAR_NONE,
      .mode = rule->mode ? symbols_find(symbols->mode_numbers, rule->mode) : 0};
  lowerer->fold = has_option(syntax_find(rule->options, "caseInsensitive")
                                 ? rule->options
                                 : grammar_options,
                             "caseInsensitive", "true");
  if (lowerer->rule == MAX_RULES)
    fail(lowerer, rule->body.line, "more than %d rules", MAX_RULES);
  lower_block(lowerer, lowerer->rule, &rule->body);
}

static void *keep_array(Arena *arena, GArray *array) {
  return keep(arena, array->data,
              (size_t)array->len * g_array_get_element_size(array));
}

static void publish(const Lowerer *lowerer, Grammar *grammar) {
  Arena *arena = lowerer->arena;
  const Symbols *symbols = &lowerer->symbols;
  grammar->rules = lowerer->rules;
  grammar->rule_count = symbols->rules->len;
  grammar->parser_rule_count = symbols->parser_rule_count;
  grammar->alternatives = keep_array(arena, lowerer->alternatives);
  grammar->alternative_count = lowerer->alternatives->len;
  grammar->sets = keep_array(arena, lowerer->sets);
  grammar->mode_count = symbols->mode_names->len;

  Block *blocks = keep_array(arena, lowerer->blocks);
  grammar->blocks = blocks;
  grammar->block_count = lowerer->blocks->len;
  for (uint32_t i = 0; i < grammar->block_count; i++) {
    Alternative *first =
        (Alternative *)grammar->alternatives +
        g_array_index(lowerer->first_alternatives, uint32_t, i);
    blocks[i].alternatives = first;
    for (uint32_t j = 0; j < blocks[i].alternative_count; j++)
      first[j].block = i;
  }

  grammar->token_count = symbols->token_names->len;
  TokenType *tokens = ARENA_NEW(arena, TokenType, grammar->token_count);
  grammar->tokens = tokens;
  for (uint32_t i = 0; i < grammar->token_count; i++)
    tokens[i].name = symbols->token_names->pdata[i];
}

#define NEW_ARRAY(Type) g_array_sized_new(false, true, sizeof(Type), 64)

bool g4_lower(Grammar *grammar, const SyntaxFile *syntax,
              const GrammarSettings *settings, CrawlfuzzError *error) {
  g_autoptr(GArray) blocks = NEW_ARRAY(Block);
  g_autoptr(GArray) alternatives = NEW_ARRAY(Alternative);
  g_autoptr(GArray) sets = NEW_ARRAY(CharSet);
  g_autoptr(GArray) first_alternatives = NEW_ARRAY(uint32_t);
  g_autoptr(GArray) elements = NEW_ARRAY(Element);
  g_autoptr(GArray) ranges = NEW_ARRAY(CharRange);
  Lowerer lowerer = {.arena = &grammar->arena,
                     .settings = settings,
                     .error = error,
                     .symbols = symbols_collect(&grammar->arena, syntax),
                     .blocks = blocks,
                     .alternatives = alternatives,
                     .sets = sets,
                     .first_alternatives = first_alternatives,
                     .elements = elements,
                     .ranges = ranges};
  uint32_t rule_count = lowerer.symbols.rules->len;
  lowerer.rules = ARENA_NEW(lowerer.arena, Rule, rule_count);
  g_array_set_size(blocks, rule_count);
  g_array_set_size(first_alternatives, rule_count);
  for (; lowerer.rule < rule_count && !lowerer.failed; lowerer.rule++)
    lower_rule(&lowerer, syntax->options);
  if (!lowerer.failed)
    publish(&lowerer, grammar);
  symbols_free(&lowerer.symbols);
  return !lowerer.failed;
}
