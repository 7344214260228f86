// Recursive descent over ANTLR4's own syntax.

#include "grammar/g4/syntax.h"

#include "grammar/g4/scan.h"

#include <glib.h>

enum { MAX_NESTING = 500, MAX_QUOTED = 40 };

typedef struct {
  Scanner scanner;
  Arena *arena;
  SyntaxRule *rule;
  uint32_t nesting;
} Reader;

const SyntaxName *syntax_find(const SyntaxName *list, const char *name) {
  while (list && strcmp(list->name, name) != 0)
    list = list->next;
  return list;
}

SyntaxRule *syntax_rule_of(Arena *arena, const char *name, const char *file,
                           SyntaxElement only) {
  SyntaxAlternative *alternative = ARENA_NEW(arena, SyntaxAlternative, 1);
  alternative->elements = ARENA_NEW(arena, SyntaxElement, 1);
  *alternative->elements = only;
  alternative->elements->next = nullptr;
  SyntaxRule *rule = ARENA_NEW(arena, SyntaxRule, 1);
  *rule = (SyntaxRule){.name = name,
                       .file = file,
                       .kind = only.kind == SYNTAX_LITERAL ? RULE_LEXER
                                                           : RULE_PARSER,
                       .body = {.kind = SYNTAX_BLOCK,
                                .line = only.line,
                                .alternatives = alternative}};
  return rule;
}

bool syntax_names_token(const char *name) {
  return g_unichar_isupper(g_utf8_get_char_validated(name, -1));
}

static bool at(const Reader *reader, int kind) {
  return reader->scanner.kind == kind;
}

static bool accept(Reader *reader, int kind) {
  bool found = at(reader, kind);
  if (found)
    scanner_advance(&reader->scanner);
  return found;
}

static bool accept_word(Reader *reader, int kind, const char *word) {
  return text_equal(reader->scanner.text, text_of(word)) &&
         accept(reader, kind);
}

static void fail_expecting(Reader *reader, const char *wanted) {
  Text found = reader->scanner.text;
  int shown = 0;
  while (shown < (int)MIN(found.size, MAX_QUOTED) &&
         g_ascii_isprint(found.data[shown]))
    shown++;
  if (shown)
    scanner_fail(&reader->scanner, "syntax error: expected %s, found `%.*s`",
                 wanted, shown, found.data);
  else
    scanner_fail(
        &reader->scanner, "syntax error: expected %s, found %s", wanted,
        found.size ? "a byte that is not ASCII text" : "the end of the file");
}

static void expect(Reader *reader, int kind, const char *wanted) {
  if (!accept(reader, kind))
    fail_expecting(reader, wanted);
}

static const char *current_text(Reader *reader) {
  Text text = reader->scanner.text;
  return arena_copy(reader->arena, text.data, text.size).data;
}

static const char *expect_text(Reader *reader, int kind, const char *wanted) {
  const char *text = current_text(reader);
  expect(reader, kind, wanted);
  return text;
}

// Appends the current word to a list, by way of its last link.
static SyntaxName *read_name(Reader *reader, SyntaxName ***tail, int kind) {
  while (**tail)
    *tail = &(**tail)->next;
  SyntaxName *item = **tail = ARENA_NEW(reader->arena, SyntaxName, 1);
  item->file = reader->scanner.file;
  item->line = reader->scanner.line;
  item->name = expect_text(reader, kind, "a name");
  return item;
}

// value : NAME ('.' NAME)* | NUMBER | STRING | CODE
static const char *read_value(Reader *reader) {
  Text text = reader->scanner.text;
  if (accept(reader, WORD_STRING))
    return arena_copy(reader->arena, text.data + 1, text.size - 2).data;
  const char *value = current_text(reader);
  if (accept(reader, WORD_NUMBER) || accept(reader, WORD_CODE))
    return value;
  do
    value = expect_text(reader, WORD_NAME, "a value");
  while (accept(reader, '.'));
  return value;
}

// options : 'options {' (NAME '=' value ';')* '}'
static bool read_options(Reader *reader, SyntaxName **list) {
  if (!accept_word(reader, WORD_SECTION, "options"))
    return false;
  while (at(reader, WORD_NAME)) {
    SyntaxName *option = read_name(reader, &list, WORD_NAME);
    expect(reader, '=', "`=`");
    option->value = read_value(reader);
    expect(reader, ';', "`;`");
  }
  expect(reader, '}', "an option or `}`");
  return true;
}

// namedAction : '@' NAME ('::' NAME)? CODE
static bool skip_named_action(Reader *reader) {
  if (!accept(reader, '@'))
    return false;
  while (accept(reader, WORD_NAME) || accept(reader, ':'))
    continue;
  expect(reader, WORD_CODE, "code in braces");
  return true;
}

// elementOptions : '<' NAME ('=' value)? (',' ...)* '>'
static void read_element_options(Reader *reader, SyntaxName **list) {
  if (!accept(reader, '<'))
    return;
  do {
    SyntaxName *option = read_name(reader, &list, WORD_NAME);
    option->value = accept(reader, '=') ? read_value(reader) : "";
  } while (accept(reader, ','));
  expect(reader, '>', "`>`");
}

static SyntaxAlternative *read_alternatives(Reader *reader);
static SyntaxElement *read_atom(Reader *reader, SyntaxAlternative *owner);

static SyntaxAlternative *alternative_of(Reader *reader, SyntaxElement *only) {
  SyntaxAlternative *wrapper = ARENA_NEW(reader->arena, SyntaxAlternative, 1);
  wrapper->elements = only;
  return wrapper;
}

// block : '(' (options? namedAction* ':')? alternatives ')'
static void read_block(Reader *reader, SyntaxElement *block) {
  SyntaxName *ignored = nullptr;
  while (read_options(reader, &ignored) || skip_named_action(reader))
    continue;
  accept(reader, ':');
  block->kind = SYNTAX_BLOCK;
  block->alternatives = read_alternatives(reader);
  expect(reader, ')', "`)`");
}

// (NAME ('=' | '+='))? has to be read before it is known to be a label.
static SyntaxElement *read_reference(Reader *reader, SyntaxElement *atom,
                                     SyntaxAlternative *owner) {
  atom->kind = SYNTAX_NAME;
  atom->text = expect_text(reader, WORD_NAME, "a rule, a token or a literal");
  if (accept(reader, '=') || accept(reader, WORD_APPEND))
    return read_atom(reader, owner);
  if (reader->rule->kind == RULE_PARSER)
    accept(reader, WORD_BRACKETS);
  return atom;
}

// atom : block | '~' atom | '.' | STRING ('..' STRING)? | SET | NAME ARGUMENTS?
static SyntaxElement *read_atom(Reader *reader, SyntaxAlternative *owner) {
  SyntaxElement *atom = ARENA_NEW(reader->arena, SyntaxElement, 1);
  atom->line = reader->scanner.line;
  if (++reader->nesting > MAX_NESTING) {
    scanner_fail(&reader->scanner,
                 "more than %d levels of nesting; move some into a rule",
                 MAX_NESTING);
  } else if (accept(reader, '(')) {
    read_block(reader, atom);
  } else if (accept(reader, '~')) {
    atom->kind = SYNTAX_NOT;
    atom->alternatives = alternative_of(reader, read_atom(reader, owner));
  } else if (accept(reader, '.')) {
    atom->kind = SYNTAX_ANY;
  } else if (at(reader, WORD_STRING)) {
    atom->text = expect_text(reader, WORD_STRING, "a literal");
    if (accept(reader, WORD_RANGE))
      atom->last = expect_text(reader, WORD_STRING, "a literal");
    atom->kind = atom->last ? SYNTAX_RANGE : SYNTAX_LITERAL;
  } else if (at(reader, WORD_BRACKETS)) {
    atom->kind = SYNTAX_SET;
    atom->text = expect_text(reader, WORD_BRACKETS, "a set");
  } else {
    atom = read_reference(reader, atom, owner);
  }
  reader->nesting--;
  read_element_options(reader, &owner->options);
  return atom;
}

// element : atom (('?' | '*' | '+') '?'?)?
static SyntaxElement *read_element(Reader *reader, SyntaxAlternative *owner) {
  SyntaxElement *atom = read_atom(reader, owner);
  int suffix = reader->scanner.kind;
  if (!accept(reader, '?') && !accept(reader, '*') && !accept(reader, '+'))
    return atom;
  SyntaxElement *repeat = ARENA_NEW(reader->arena, SyntaxElement, 1);
  *repeat = (SyntaxElement){.kind = SYNTAX_REPEAT,
                            .line = atom->line,
                            .alternatives = atom->kind == SYNTAX_BLOCK
                                                ? atom->alternatives
                                                : alternative_of(reader, atom),
                            .optional = suffix != '+',
                            .loops = suffix != '?',
                            .lazy = accept(reader, '?')};
  return repeat;
}

// code : CODE ('?' elementOptions?)?
static void read_code(Reader *reader, SyntaxAlternative *owner) {
  SyntaxName *code = nullptr;
  SyntaxName **tail = &code;
  Text braced = reader->scanner.text;
  read_name(reader, &tail, WORD_CODE);
  if (accept(reader, '?')) {
    Text inside = arena_copy(reader->arena, braced.data + 1, braced.size - 2);
    code->name = g_strstrip((char *)inside.data);
    code->next = owner->predicates;
    owner->predicates = code;
  } else {
    reader->rule->has_action = true;
  }
  read_element_options(reader, &owner->options);
}

// commands : NAME ('(' value ')')? (',' ...)*
static void read_commands(Reader *reader, SyntaxName **list) {
  do {
    SyntaxName *command = read_name(reader, &list, WORD_NAME);
    if (accept(reader, '(')) {
      command->value = read_value(reader);
      expect(reader, ')', "`)`");
    }
  } while (accept(reader, ','));
}

static bool at_element(const Reader *reader) {
  return at(reader, WORD_NAME) || at(reader, WORD_STRING) || at(reader, '(') ||
         at(reader, WORD_BRACKETS) || at(reader, '~') || at(reader, '.');
}

// alternative : elementOptions? (element | code)* ('->' commands | '#' NAME)?
static SyntaxAlternative *read_alternative(Reader *reader) {
  SyntaxAlternative *alternative = alternative_of(reader, nullptr);
  read_element_options(reader, &alternative->options);
  SyntaxElement **tail = &alternative->elements;
  while (at_element(reader) || at(reader, WORD_CODE)) {
    if (at(reader, WORD_CODE)) {
      read_code(reader, alternative);
    } else {
      *tail = read_element(reader, alternative);
      tail = &(*tail)->next;
    }
  }
  if (reader->rule->kind != RULE_PARSER && accept(reader, WORD_ARROW))
    read_commands(reader, &alternative->commands);
  else if (accept(reader, '#'))
    alternative->label = expect_text(reader, WORD_NAME, "a label");
  return alternative;
}

static SyntaxAlternative *read_alternatives(Reader *reader) {
  SyntaxAlternative *first = read_alternative(reader);
  for (SyntaxAlternative *last = first; accept(reader, '|'); last = last->next)
    last->next = read_alternative(reader);
  return first;
}

// signature : ARGUMENTS? ('returns' ARGUMENTS)? ('throws' NAME (',' NAME)*)?
//             ('locals' ARGUMENTS)?
static void skip_signature(Reader *reader) {
  accept(reader, WORD_BRACKETS);
  if (accept_word(reader, WORD_NAME, "returns"))
    expect(reader, WORD_BRACKETS, "`[`");
  if (accept_word(reader, WORD_NAME, "throws"))
    do
      read_value(reader);
    while (accept(reader, ','));
  if (accept_word(reader, WORD_NAME, "locals"))
    expect(reader, WORD_BRACKETS, "`[`");
}

// handlers : ('catch' ARGUMENTS CODE)* ('finally' CODE)?
static void skip_handlers(Reader *reader) {
  while (accept_word(reader, WORD_NAME, "catch") ||
         accept_word(reader, WORD_NAME, "finally")) {
    accept(reader, WORD_BRACKETS);
    expect(reader, WORD_CODE, "code in braces");
  }
}

// rule : modifier* NAME signature (options | namedAction)*
//        ':' alternatives ';' handlers
static SyntaxRule *read_rule(Reader *reader) {
  SyntaxRule *rule = reader->rule = ARENA_NEW(reader->arena, SyntaxRule, 1);
  while (accept_word(reader, WORD_NAME, "public") ||
         accept_word(reader, WORD_NAME, "private") ||
         accept_word(reader, WORD_NAME, "protected"))
    continue;
  bool fragment = accept_word(reader, WORD_NAME, "fragment");
  rule->file = reader->scanner.file;
  rule->body.kind = SYNTAX_BLOCK;
  rule->body.line = reader->scanner.line;
  rule->name = expect_text(reader, WORD_NAME, "a rule's name");
  if (syntax_names_token(rule->name))
    rule->kind = fragment ? RULE_FRAGMENT : RULE_LEXER;
  skip_signature(reader);
  while (read_options(reader, &rule->options) || skip_named_action(reader))
    continue;
  reader->scanner.in_lexer_rule = rule->kind != RULE_PARSER;
  expect(reader, ':', "`:` after the rule's name");
  rule->body.alternatives = read_alternatives(reader);
  reader->scanner.in_lexer_rule = false;
  expect(reader, ';', "`;` to end the rule");
  skip_handlers(reader);
  return rule;
}

// imports : 'import' (NAME '=')? NAME (',' ...)* ';'
static bool read_imports(Reader *reader, SyntaxName **list) {
  if (!accept_word(reader, WORD_NAME, "import"))
    return false;
  do {
    SyntaxName *import = read_name(reader, &list, WORD_NAME);
    if (accept(reader, '='))
      import->name = read_value(reader);
  } while (accept(reader, ','));
  expect(reader, ';', "`;`");
  return true;
}

// names : ('tokens {' | 'channels {') (NAME ','?)* '}'
static bool read_names(Reader *reader, const char *section, SyntaxName **list) {
  if (!accept_word(reader, WORD_SECTION, section))
    return false;
  while (at(reader, WORD_NAME)) {
    read_name(reader, &list, WORD_NAME);
    accept(reader, ',');
  }
  expect(reader, '}', "a name or `}`");
  return true;
}

static bool read_prequel(Reader *reader, SyntaxFile *file) {
  SyntaxName *channels = nullptr;
  return read_options(reader, &file->options) ||
         read_imports(reader, &file->imports) ||
         read_names(reader, "tokens", &file->tokens) ||
         read_names(reader, "channels", &channels) || skip_named_action(reader);
}

// file : ('lexer' | 'parser')? 'grammar' NAME ';'
//        (prequel | 'mode' NAME ';' | rule)*
static void read_file(Reader *reader, SyntaxFile *file) {
  file->is_lexer = accept_word(reader, WORD_NAME, "lexer");
  accept_word(reader, WORD_NAME, "parser");
  if (!accept_word(reader, WORD_NAME, "grammar"))
    fail_expecting(reader, "`grammar NAME;`");
  file->name = expect_text(reader, WORD_NAME, "the grammar's name");
  expect(reader, ';', "`;`");
  const char *mode = nullptr;
  for (SyntaxRule **tail = &file->rules; !at(reader, WORD_END);) {
    if (accept_word(reader, WORD_NAME, "mode")) {
      mode = expect_text(reader, WORD_NAME, "the mode's name");
      expect(reader, ';', "`;`");
    } else if (!read_prequel(reader, file)) {
      *tail = read_rule(reader);
      (*tail)->mode = mode;
      tail = &(*tail)->next;
    }
  }
}

SyntaxFile *syntax_read(Arena *arena, const char *file, Text text,
                        CrawlfuzzError *error) {
  Reader reader = {.scanner = scanner_start(file, text, error), .arena = arena};
  SyntaxFile *syntax = ARENA_NEW(arena, SyntaxFile, 1);
  syntax->file = file;
  syntax->sources = ARENA_NEW(arena, Text, 1);
  syntax->sources[syntax->source_count++] =
      arena_copy(arena, text.data, text.size);
  read_file(&reader, syntax);
  syntax->hash = reader.scanner.hash;
  return reader.scanner.failed ? nullptr : syntax;
}
