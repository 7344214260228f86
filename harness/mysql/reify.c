#include "harness/mysql/reifier.h"

MysqlReifier *mysql_reifier_new(const Grammar *grammar, uint64_t seed) {
  MysqlReifier *reifier = g_new(MysqlReifier, 1);
  *reifier =
      (MysqlReifier){.writers = g_new0(const Writer *, grammar->rule_count),
                     .random = {seed},
                     .script = {.statement = g_string_new(""),
                                .setup = g_string_new(""),
                                .cleanup = g_string_new("")},
                     .needed = g_string_new("")};
  const Writer *const tables[] = {mysql_type_writers, mysql_table_writers,
                                  mysql_query_writers, mysql_word_writers};
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
    for (const Writer *row = tables[i]; row->rule; row++) {
      uint32_t rule = grammar_find_rule(grammar, row->rule);
      if (rule != GRAMMAR_NONE)
        reifier->writers[rule] = row;
    }
  }
  return reifier;
}

void mysql_reifier_free(MysqlReifier *reifier) {
  if (!reifier)
    return;
  g_string_free(reifier->script.setup, true);
  g_string_free(reifier->script.statement, true);
  g_string_free(reifier->script.cleanup, true);
  g_string_free(reifier->needed, true);
  g_free(reifier->columns.items);
  g_free(reifier->writers);
  g_free(reifier);
}

static void say_text(MysqlReifier *reifier, Text word) {
  GString *out = reifier->script.statement;
  bool joins = !out->len || strchr("(.", out->str[out->len - 1]) ||
               (word.size == 1 &&
                strchr(reifier->now.tight ? "(),." : "),.", *word.data));
  if (!joins)
    g_string_append_c(out, ' ');
  text_append(out, word);
}

void mysql_say(MysqlReifier *reifier, const char *format, ...) {
  char word[128];
  va_list arguments;
  va_start(arguments, format);
  g_vsnprintf(word, sizeof word, format, arguments);
  va_end(arguments);
  say_text(reifier, text_of(word));
}

void mysql_say_one_of(MysqlReifier *reifier, const char *choices) {
  unsigned bars = 0;
  for (const char *bar = choices; (bar = strchr(bar, '|')); bar++)
    bars++;
  for (unsigned skip = mysql_pick(reifier, 0, bars); skip; skip--)
    choices += strcspn(choices, "|") + 1;
  say_text(reifier, (Text){choices, strcspn(choices, "|")});
}

static void write_node(MysqlReifier *reifier, const Node *node) {
  if (node->kind == CRAWLFUZZ_TOKEN) {
    say_text(reifier, node->text);
    return;
  }
  if (node->kind != CRAWLFUZZ_RULE && node->kind != CRAWLFUZZ_HOLE) {
    mysql_write_children(reifier, node);
    return;
  }
  bool was_tight = reifier->now.tight;
  reifier->now.tight = false;
  const Writer *row = reifier->writers[node->symbol];
  if (row)
    row->write(reifier, node, row);
  else if (node->kind == CRAWLFUZZ_HOLE) // of a grammar that imports ours
    mysql_say(reifier, "n%u", node->choice);
  else
    mysql_write_children(reifier, node);
  reifier->now.tight = was_tight;
}

void mysql_write_children(MysqlReifier *reifier, const Node *node) {
  for (const Node *child = node + 1; child < node + node->size;
       child += child->size)
    write_node(reifier, child);
}

void mysql_write_call(MysqlReifier *reifier, const Node *node, const Writer *) {
  reifier->now.tight = true;
  mysql_write_children(reifier, node);
}

const MysqlScript *mysql_reify(MysqlReifier *reifier, const Node *tree) {
  MysqlScript *script = &reifier->script;
  g_string_truncate(script->setup, 0);
  g_string_truncate(script->statement, 0);
  g_string_truncate(script->cleanup, 0);
  g_string_truncate(reifier->needed, 0);
  script->uses_shared = false;
  reifier->columns.count = 0;
  reifier->now = (MysqlStatement){.type = {FAMILY_INTEGER, .length = 32}};
  write_node(reifier, tree);
  mysql_finish_table(reifier);
  g_string_append_c(script->statement, ';');
  return script;
}
