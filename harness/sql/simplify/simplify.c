#include "harness/sql/simplify/simplify.h"

#include "harness/sql/simplify/proposals.h"

// Those that remove the most come first.
static const struct {
  const char *rule;
  bool (*propose)(Draft *draft, const Node *node);
} proposals[] = {
    {"sources", propose_dropping_first_source},
    {"alter_table", propose_dropping_rename},
    {"create_table", propose_dropping_column},
    {"create_virtual_table", propose_dropping_column},
    {"create_view", propose_narrowing},
    {"cte", propose_narrowing},
    {"insert", propose_narrowing},
    {"select", propose_narrowing},
    {"expr", propose_narrowing},
    {"subquery", propose_constant_query},
    {"expr", propose_constant},
    {"create_table", propose_dropping_table},
    {"create_virtual_table", propose_dropping_table},
    {"create_table_as", propose_dropping_table},
    {"create_view", propose_dropping_table},
    {"create_view", propose_inlining_view},
    {"with", propose_inlining_cte},
    {"insert", propose_merging_inserts},
    {"table_source", propose_dropping_table_alias},
    {"target", propose_dropping_table_alias},
    {"result_column", propose_dropping_column_alias},
    {"create_view", propose_dropping_column_list},
    {"cte", propose_dropping_column_list},
    {"literal", propose_plainer_literal},
    {"insert_verb", propose_plainer_verb},
    {"type_name", propose_plainer_type},
};

static void propose_everywhere(Draft *draft, size_t proposal) {
  for (uint32_t i = 0; i < draft->nodes->len;) {
    const Node *node = draft->first + i;
    i += !draft_is(draft, node, proposals[proposal].rule) ||
         crawlfuzz_exhausted(draft->shrinker) ||
         !proposals[proposal].propose(draft, node);
  }
}

void sql_simplify(const CrawlfuzzGrammar *grammar, CrawlfuzzShrinker *shrinker,
                  CrawlfuzzStage stage) {
  Draft draft = draft_open(grammar, shrinker);
  if (stage == CRAWLFUZZ_PIECES) {
    propose_last_query_alone(&draft);
    propose_related_tables_alone(&draft);
  } else {
    propose_tidy_layout(&draft);
    for (size_t i = 0; i < G_N_ELEMENTS(proposals); i++)
      propose_everywhere(&draft, i);
    propose_tidy_names(&draft);
  }
  draft_close(&draft);
}
