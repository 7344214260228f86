// The model of an ANTLR4 grammar: flat arrays that refer to each other by
// index. It never changes once loaded.

#ifndef GRAMMAR_GRAMMAR_H
#define GRAMMAR_GRAMMAR_H

#include "grammar/arena.h"
#include "grammar/text.h"

typedef CrawlfuzzGrammar Grammar;
typedef CrawlfuzzNode Node;

// No rule, token, alternative or mode.
constexpr uint32_t GRAMMAR_NONE = UINT32_MAX;

// Costs count the nodes of a shortest derivation. From COST_OFF on, every
// derivation takes an alternative of weight 0; at COST_NEVER there is none.
constexpr uint64_t COST_OFF = 1ULL << 40;
constexpr uint64_t COST_NEVER = 1ULL << 62;

constexpr double MAX_WEIGHT = 1e12;

enum { TOKEN_EOF = 0 };

typedef enum {
  ELEMENT_TOKEN,  // index: the token type (in a lexer rule, only TOKEN_EOF)
  ELEMENT_RULE,   // index: the rule, which may be a hole
  ELEMENT_BLOCK,  // index: the block
  ELEMENT_REPEAT, // index: the block that each round derives
  ELEMENT_CHARS,  // index: the set of one character; only in lexer rules
} ElementKind;

// Each element of a parser alternative gives exactly one child node. Actions,
// predicates and labels give no element. In parser rules, `~` and `.` become
// blocks of single tokens; in lexer rules a literal becomes a set a character.
typedef struct {
  ElementKind kind;
  uint32_t index;
} Element;

typedef enum {
  COMMAND_SKIP,
  COMMAND_MORE,
  COMMAND_TYPE,      // argument: the token type
  COMMAND_CHANNEL,   // argument: 0 for the parser's channel, else 1
  COMMAND_MODE,      // argument: the mode
  COMMAND_PUSH_MODE, // argument: the mode
  COMMAND_POP_MODE,
} CommandKind;

typedef struct {
  CommandKind kind;
  uint32_t argument;
} LexerCommand;

typedef struct {
  const Element *elements;
  uint32_t element_count;
  uint32_t code; // what the encoder writes for it, or GRAMMAR_NONE (tape.h)
  uint64_t cost;
  uint32_t block;         // that it stands in
  float weight;           // 0 also when its cost is COST_OFF or more
  bool disabled;          // by a false predicate: it matches nothing
  bool right_associative; // <assoc=right>
  bool same_level;        // <level=same>
  const char *label;      // or NULL
  // Only in the outermost alternatives of a lexer rule.
  const LexerCommand *commands;
  uint32_t command_count;
} Alternative;

// A choice among alternatives: the body of a rule, ( a | b ), or what ?, * or +
// repeats. `x*` repeats a block whose only alternative is `x`.
typedef struct {
  const Alternative *alternatives; // a run of Grammar.alternatives
  uint32_t alternative_count;
  uint32_t shortest; // the alternative of least cost
  uint64_t cost;     // of that alternative
  // From tape bytes to alternatives (tape.h); NULL with one alternative.
  const uint16_t *slots;
  uint32_t slot_rows;
  // The first slots name each alternative in use once. If these all weigh the
  // same, this is their number, else 0.
  uint32_t even_count;
  uint32_t rule; // that it stands in
  uint32_t line;
  // The rest is for repeats.
  bool optional; // ? and *
  bool loops;    // * and +
  bool lazy;     // non-greedy
  uint8_t odds;  // `chance` as a number of tape byte values
  float chance;  // of a round that is not compulsory
} Block;

typedef enum { RULE_PARSER, RULE_LEXER, RULE_FRAGMENT } RuleKind;

// The body of rules[r] is blocks[r].
typedef struct {
  const char *name; // for a literal that parser rules imply: as written, 'x'
  const char *file;
  RuleKind kind;
  bool hole;
  bool has_predicate; // in the target language, and taken as true
  bool has_action;
  bool skipped;
  uint32_t token; // RULE_LEXER: its type, unless a command says otherwise
  uint32_t mode;  // RULE_LEXER
} Rule;

// Inclusive.
typedef struct {
  uint32_t first, last;
} CharRange;

// Code points in sorted, disjoint ranges. Negation and `caseInsensitive` have
// been applied, and surrogates left out, so it may be empty.
typedef struct {
  const CharRange *ranges;
  uint32_t range_count;
  uint32_t size;    // how many code points
  uint32_t written; // the character, if it came from a literal; else NONE
} CharSet;

typedef struct {
  const char *name; // ID, or 'x' with its quotes
  // Its one spelling, letter case aside; NULL data if it has several or none.
  Text literal;
  bool reaches_parser; // some rule yields it on the parser's channel
  bool given;          // a setting gave `literal`, which need not lex
} TokenType;

struct CrawlfuzzGrammar {
  const char *name;
  // Of everything that gives paths their meaning; not of comments or layout.
  uint64_t fingerprint;
  uint32_t frame_rule;  // option `frame`, else the first parser rule
  uint32_t script_rule; // option `script`, or GRAMMAR_NONE

  // Parser rules come first. Lexer rules follow in the order that settles
  // ties, the literals that parser rules imply being first among them.
  const Rule *rules;
  uint32_t rule_count, parser_rule_count;
  const Block *blocks;
  uint32_t block_count;
  const Alternative *alternatives;
  uint32_t alternative_count;
  const TokenType *tokens;
  uint32_t token_count;
  const CharSet *sets;
  uint32_t mode_count; // mode 0 is DEFAULT_MODE
  // The text of each file that it was made of, imported ones included.
  const Text *sources;
  uint32_t source_count;

  Arena arena;
};

// Loading --------------------------------------------------------------------

typedef struct {
  // A file, or a built-in grammar (`sqlite`). With `text`, only what errors
  // call it.
  const char *name;
  Text text; // NULL data to load `name`
} GrammarSource;

// Loads a combined grammar, or a parser grammar and its lexer. `import` and
// `tokenVocab` look among the sources, then beside the file, then among the
// built-in grammars. An importer's rules and options win over the imported.
Grammar *grammar_load(const GrammarSource *sources, size_t count,
                      CrawlfuzzError *error);
// The same for one file or built-in grammar, and for one source in memory.
Grammar *grammar_open(const char *name, CrawlfuzzError *error);
Grammar *grammar_from_text(const char *source, CrawlfuzzError *error);
// The same for a list of names that ends in NULL. `frame` may name a rule in
// place of the option.
Grammar *grammar_open_files(char *const *names, const char *frame,
                            CrawlfuzzError *error);
void grammar_free(Grammar *grammar);

typedef struct {
  const char *name, *value;
} GrammarSetting;

// A user's changes to a grammar. Lists are NULL, or end in a NULL name.
typedef struct {
  const char *frame;        // a rule or token, in place of the option
  const char *const *skips; // rules and tokens that no derivation may use
  const GrammarSetting *predicates; // part of the code; "true" or "false"
  const GrammarSetting *tokens;     // a token; its text
  const GrammarSetting *weights;    // RULE#LABEL or RULE#NUMBER; a number
  // Spell every token, and drop those that never lex as themselves. That takes
  // milliseconds, so the calls above do it only for grammars from files.
  bool prune;
} GrammarSettings;

Grammar *grammar_load_with(const GrammarSource *sources, size_t count,
                           const GrammarSettings *settings,
                           CrawlfuzzError *error);

// The build embeds each grammar/languages/NAME.g4 as `language_NAME`.
extern const char language_sqlite[], language_mysql[], language_json[],
    language_ipasir[];
// Its source by name, or NULL.
const char *grammar_builtin(const char *name);

// Looking things up ----------------------------------------------------------

// These search linearly, and give GRAMMAR_NONE for an unknown name.
uint32_t grammar_find_rule(const Grammar *grammar, const char *name);
// By name (ID), or by quoted literal ('SELECT').
uint32_t grammar_find_token(const Grammar *grammar, const char *name);

// The alternative's position in Grammar.alternatives.
static inline uint32_t grammar_alternative_id(const Grammar *grammar,
                                              const Alternative *alternative) {
  return (uint32_t)(alternative - grammar->alternatives);
}

// In every node but a TOKEN, `symbol` is an index of Grammar.blocks. An ITEM
// is a BLOCK in all but name: `choice` is its alternative, and its children
// are that alternative's elements. So `(ASC | DESC)?` is REPEAT, ITEM, TOKEN.
// This is the alternative of a RULE, BLOCK or ITEM node.
static inline const Alternative *grammar_alternative_of(const Grammar *grammar,
                                                        const Node *node) {
  return &grammar->blocks[node->symbol].alternatives[node->choice];
}

// The element that derives a node like this one; for an ITEM, one round.
static inline Element grammar_element_of(const Node *node) {
  switch (node->kind) {
  case CRAWLFUZZ_TOKEN:
    return (Element){ELEMENT_TOKEN, node->symbol};
  case CRAWLFUZZ_REPEAT:
    return (Element){ELEMENT_REPEAT, node->symbol};
  case CRAWLFUZZ_BLOCK:
  case CRAWLFUZZ_ITEM:
    return (Element){ELEMENT_BLOCK, node->symbol};
  default:
    return (Element){ELEMENT_RULE, node->symbol};
  }
}

static inline Element grammar_frame(const Grammar *grammar) {
  return (Element){ELEMENT_RULE, grammar->frame_rule};
}

// Whether the walk goes into blocks[element.index]: not for a token or a hole.
static inline bool grammar_descends(const Grammar *grammar, Element element) {
  return element.kind == ELEMENT_RULE
             ? !grammar->rules[element.index].hole
             : element.kind == ELEMENT_BLOCK || element.kind == ELEMENT_REPEAT;
}

// An outermost alternative of a lexer rule, and what its commands come to.
typedef struct {
  const Rule *rule;
  const Alternative *alternative;
  uint32_t type;
  bool hidden; // skipped, or not on the parser's channel
  bool more;   // its text begins the next token
  bool changes_mode;
} Lexeme;

Lexeme grammar_lexeme(const Rule *rule, const Alternative *alternative);

// The nodes in the element's shortest derivation.
uint64_t grammar_cost(const Grammar *grammar, Element element);

#endif
