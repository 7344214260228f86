#include "harness/mysql/reach.h"

#include <glib.h>

// Routines, triggers and events are not here: their bodies run later, unseen.
static const char local_kinds[] =
    "^[\\s(]*(SELECT|WITH|TABLE|VALUES|INSERT|REPLACE|UPDATE|DELETE|TRUNCATE"
    "|RENAME\\s+TABLES?"
    "|(CREATE|ALTER|DROP)\\s+"
    "((TEMPORARY|UNIQUE|FULLTEXT|SPATIAL|OR\\s+REPLACE|ALGORITHM\\s*=\\s*\\w+"
    "|DEFINER\\s*=\\s*CURRENT_USER|SQL\\s+SECURITY\\s+\\w+)\\s+)*"
    "(TABLES?|INDEX|VIEW))\\b";

// Files, other servers, locks and waits, and comments that the server runs.
static const char outward_words[] =
    "(OUTFILE|DUMPFILE|LOAD_FILE|DIRECTORY|TABLESPACE|CONNECTION|FEDERATED"
    "|GET_LOCK|SLEEP|BENCHMARK|POS_WAIT|EXECUTED_GTID_SET)\\b|/\\*[!+M]";

// A comment may stand between a database's name and its dot.
static const char before_dot[] = "[`\"]?\\s*(\\.|/\\*|--|#)";

struct MysqlReach {
  GRegex *local;
  GPtrArray *outward; // of GRegex
};

static GRegex *compile(const char *pattern) {
  return g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, nullptr);
}

MysqlReach *mysql_reach_new(void) {
  MysqlReach *reach = g_new(MysqlReach, 1);
  *reach = (MysqlReach){
      compile(local_kinds),
      g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref)};
  g_ptr_array_add(reach->outward, compile(outward_words));
  return reach;
}

void mysql_reach_free(MysqlReach *reach) {
  g_regex_unref(reach->local);
  g_ptr_array_unref(reach->outward);
  g_free(reach);
}

// A quote within a name may be doubled, so only what follows the last is sure
// to appear as it is.
static void add_name(MysqlReach *reach, const char *name, const char *after) {
  while (strpbrk(name, "`\""))
    name++;
  g_autofree char *escaped = g_regex_escape_string(name, -1);
  g_autofree char *pattern = g_strconcat(escaped, after, nullptr);
  g_ptr_array_add(reach->outward, compile(pattern));
}

void mysql_reach_add_database(MysqlReach *reach, const char *name) {
  add_name(reach, name, before_dot);
}

void mysql_reach_add_function(MysqlReach *reach, const char *name) {
  add_name(reach, name, "\\b");
}

static bool matches(const GRegex *regex, Text text) {
  return g_regex_match_full(regex, text.data, (gssize)text.size, 0, 0, nullptr,
                            nullptr);
}

bool mysql_reaches_out(const MysqlReach *reach, Text statement) {
  if (!g_utf8_validate_len(statement.data, statement.size, nullptr) ||
      !matches(reach->local, statement))
    return true;
  for (guint i = 0; i < reach->outward->len; i++)
    if (matches(reach->outward->pdata[i], statement))
      return true;
  return false;
}
