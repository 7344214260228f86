#include "harness/cli/crawl/caveats.h"

#include "grammar/crawl/tally.h"

#include <glib.h>

enum { FEW = 4 };

static void print_caveat(FILE *out, GPtrArray *names, bool all,
                         const char *caveat) {
  if (!names->len)
    return;
  fprintf(out, "note: %s:", caveat);
  guint shown = all ? names->len : MIN(names->len, (guint)FEW);
  for (guint i = 0; i < shown; i++)
    fprintf(out, "%s %s", i ? "," : "", (const char *)names->pdata[i]);
  if (shown < names->len)
    fprintf(out, " and %u more (see --stats)", names->len - shown);
  fputc('\n', out);
  g_ptr_array_set_size(names, 0);
}

// A token without a rule is one that a reachable rule names in vain.
static void find_unspelled(const Tally *reach, GPtrArray *names) {
  const Grammar *grammar = reach->grammar;
  g_autofree bool *listed = g_new0(bool, grammar->token_count);
  for (uint32_t id = 0; id < grammar->alternative_count; id++) {
    const Alternative *alternative = &grammar->alternatives[id];
    if (!reach->blocks[grammar->blocks[alternative->block].rule].reachable)
      continue;
    for (uint32_t i = 0; i < alternative->element_count; i++) {
      uint32_t type = alternative->elements[i].index;
      if (alternative->elements[i].kind != ELEMENT_TOKEN || listed[type] ||
          grammar->tokens[type].reaches_parser)
        continue;
      listed[type] = true;
      if (grammar_find_rule(grammar, grammar->tokens[type].name) ==
          GRAMMAR_NONE)
        g_ptr_array_add(names, (char *)grammar->tokens[type].name);
    }
  }
}

void caveats_print(FILE *out, const Grammar *grammar, bool all) {
  Tally reach = tally_new(grammar);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  const Rule *rules = grammar->rules;
  for (uint32_t i = 0; i < grammar->rule_count; i++)
    if (rules[i].has_predicate &&
        (rules[i].kind != RULE_PARSER || reach.blocks[i].reachable))
      g_ptr_array_add(names, (char *)rules[i].name);
  print_caveat(
      out, names, all,
      "predicates count as true, unless --predicate says otherwise, in");
  for (uint32_t i = grammar->parser_rule_count; i < grammar->rule_count; i++)
    if (rules[i].has_action)
      g_ptr_array_add(names, (char *)rules[i].name);
  print_caveat(out, names, all, "the lexer's actions are not run in");
  find_unspelled(&reach, names);
  print_caveat(out, names, all,
               "no lexer rule makes these tokens, so only --token can");
  tally_free(&reach);
}
