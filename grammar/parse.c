// Lexes the text, has the search find a way through it, and then follows that
// way once more to lay out the nodes.

#include "grammar/parse.h"

#include "grammar/search.h"

#include <glib.h>

enum { LONGEST_QUOTE = 40 };

struct Parser {
  Lexer *lexer;
  Program program;
  Search search;
  Text text;
  VECTOR(Token) tokens;

  // While the tree is built.
  VECTOR(Node) nodes;
  const Token *token;
  uint32_t offset; // where the token before it ends
  uint32_t depth;
};

Parser *parser_new(const Grammar *grammar) {
  Parser *parser = g_new0(Parser, 1);
  parser->lexer = lexer_new(grammar);
  program_init(&parser->program, grammar);
  return parser;
}

void parser_free(Parser *parser) {
  if (!parser)
    return;
  lexer_free(parser->lexer);
  program_clear(&parser->program);
  search_clear(&parser->search);
  g_free(parser->tokens.items);
  g_free(parser->nodes.items);
  g_free(parser);
}

static Text span(const Parser *parser, uint32_t begin, uint32_t end) {
  return (Text){parser->text.data + begin, end - begin};
}

// Building: each function is false if the tree is too deep --------------------

static bool build_sequence(Parser *parser, uint32_t first);

static uint32_t open_node(Parser *parser, CrawlfuzzNodeKind kind,
                          uint32_t symbol, uint32_t choice) {
  VECTOR_ADD(parser->nodes) =
      (Node){kind, symbol, choice, .begin = parser->token->begin};
  parser->depth++;
  return parser->nodes.count - 1;
}

static Node *close_node(Parser *parser, uint32_t index) {
  Node *node = &parser->nodes.items[index];
  node->size = parser->nodes.count - index;
  node->end = parser->offset;
  node->begin = MIN(node->begin, node->end);
  parser->depth--;
  return node;
}

static uint32_t pop_choice(Parser *parser) {
  return parser->search.choices.items[--parser->search.choices.count];
}

static uint32_t next_choice(Parser *parser, Step *step) {
  const Menu *menu = program_menu(&parser->program, step, parser->token->type);
  return menu->count > 1 ? pop_choice(parser) : menu->options[0].choice;
}

static void build_token(Parser *parser) {
  Token token = *parser->token;
  VECTOR_ADD(parser->nodes) =
      (Node){CRAWLFUZZ_TOKEN,  token.type,
             .size = 1,        .begin = token.begin,
             .end = token.end, .text = span(parser, token.begin, token.end)};
  parser->offset = token.end;
  parser->token += token.type != TOKEN_EOF;
}

// A RULE, BLOCK or ITEM; an operator's first operand is one too.
static bool build_branch(Parser *parser, CrawlfuzzNodeKind kind, Step *step,
                         uint32_t choice);

static bool build_rule(Parser *parser, uint32_t rule) {
  Step *body = &parser->program.steps.items[rule];
  uint32_t choice = program_has_operators(&parser->program, rule)
                        ? pop_choice(parser)
                        : PROGRAM_EXIT;
  if (choice == PROGRAM_EXIT)
    choice = next_choice(parser, body);
  uint32_t index = parser->nodes.count;
  if (!build_branch(parser, CRAWLFUZZ_RULE, body, choice))
    return false;
  if (parser->program.grammar->rules[rule].hole) {
    Node *node = &parser->nodes.items[index];
    *node = (Node){CRAWLFUZZ_HOLE, rule, .size = 1, .begin = node->begin,
                   .end = node->end};
    if (node->begin < node->end)
      node->text = span(parser, node->begin, node->end);
    parser->nodes.count = index + 1;
  }
  return true;
}

static bool build_branch(Parser *parser, CrawlfuzzNodeKind kind, Step *step,
                         uint32_t choice) {
  const Branch *branch = program_branch(&parser->program, step, choice);
  uint32_t index = open_node(parser, kind, step->index, choice);
  if (parser->depth >= PARSE_MAX_DEPTH ||
      (branch->is_operator && !build_rule(parser, step->index)) ||
      !build_sequence(parser, branch->step))
    return false;
  close_node(parser, index);
  return true;
}

static bool build_repeat(Parser *parser, Step *step) {
  bool loops = parser->program.grammar->blocks[step->index].loops;
  uint32_t index = open_node(parser, CRAWLFUZZ_REPEAT, step->index, 0);
  uint32_t rounds = 0;
  for (; !rounds || loops; rounds++) {
    uint32_t choice = next_choice(parser, step);
    if (choice == PROGRAM_EXIT)
      break;
    if (!build_branch(parser, CRAWLFUZZ_ITEM, step, choice))
      return false;
    step = &parser->program.steps.items[step->link];
  }
  close_node(parser, index)->choice = rounds;
  return true;
}

static bool build_element(Parser *parser, Step *step) {
  switch (step->kind) {
  case STEP_CALL:
    return build_rule(parser, step->index);
  case STEP_BLOCK:
    return build_branch(parser, CRAWLFUZZ_BLOCK, step,
                        next_choice(parser, step));
  case STEP_REPEAT:
    return build_repeat(parser, step);
  default:
    build_token(parser);
    return true;
  }
}

static bool build_sequence(Parser *parser, uint32_t first) {
  for (Step *step = &parser->program.steps.items[first]; step_is_element(step);
       step++)
    if (!build_element(parser, step))
      return false;
  return true;
}

// Errors ---------------------------------------------------------------------

// Returns the cause, for the caller to fill.
static CrawlfuzzError *blame(const Parser *parser, Token token,
                             ParseError *error) {
  error->token = span(parser, token.begin, token.end);
  TextPosition position =
      text_position((TextPosition){parser->text.data, 1, 1}, error->token.data);
  error->line = (uint32_t)position.line;
  error->column = (uint32_t)position.column;
  return &error->cause;
}

static bool fail_at(const Parser *parser, Token token, ParseError *error) {
  CrawlfuzzError *cause = blame(parser, token, error);
  if (token.type == TOKEN_EOF)
    return crawlfuzz_fail(cause, "unexpected end of text");
  g_autofree char *quote = g_utf8_make_valid(
      error->token.data, (gssize)MIN(error->token.size, LONGEST_QUOTE));
  for (char *byte = quote; *byte; byte++)
    if (g_ascii_iscntrl(*byte))
      *byte = ' ';
  return crawlfuzz_fail(cause,
                        token.type == parser->program.grammar->token_count
                            ? "no complete token begins with \"%s%s\""
                            : "unexpected \"%s%s\"",
                        quote, error->token.size > LONGEST_QUOTE ? "..." : "");
}

// Parsing --------------------------------------------------------------------

// Stops at text that is no token: the search may still fail before it.
static void read_tokens(Parser *parser) {
  parser->tokens.count = 0;
  lexer_start(parser->lexer, parser->text);
  Token token;
  do {
    token = lexer_next(parser->lexer);
    VECTOR_ADD(parser->tokens) = token;
  } while (token.type != TOKEN_EOF && token.type != GRAMMAR_NONE);
  if (token.type == GRAMMAR_NONE)
    VECTOR_LAST(parser->tokens).type = parser->program.grammar->token_count;
}

static bool find_way(Parser *parser, uint32_t rule, ParseError *error) {
  Program *program = &parser->program;
  if (parser->text.size > PARSE_MAX_SIZE)
    return crawlfuzz_fail(blame(parser, (Token){}, error),
                          "longer than %d MiB; cut it into smaller pieces",
                          PARSE_MAX_SIZE >> 20);
  read_tokens(parser);
  program_start_at(program, rule);
  SearchResult result = search_run(&parser->search, program,
                                   parser->tokens.items, parser->tokens.count);
  Token furthest = parser->tokens.items[parser->search.furthest];
  if (result == SEARCH_TOO_AMBIGUOUS)
    return crawlfuzz_fail(blame(parser, furthest, error),
                          "too ambiguous: gave up looking for a way past here");
  return result == SEARCH_FOUND || fail_at(parser, furthest, error);
}

const Node *parser_parse(Parser *parser, uint32_t rule, Text text,
                         ParseError *error) {
  parser->text = text.data ? text : text_of("");
  if (!find_way(parser, rule, error))
    return nullptr;
  parser->token = parser->tokens.items;
  parser->nodes.count = parser->offset = parser->depth = 0;
  if (build_rule(parser, rule))
    return parser->nodes.items;
  crawlfuzz_fail(blame(parser, *parser->token, error),
                 "nested more than %d levels deep", PARSE_MAX_DEPTH);
  return nullptr;
}
