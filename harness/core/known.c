#include "harness/core/known.h"
#include "harness/core/files.h"
#include "harness/core/record.h"
#include "harness/core/signature.h"

#define TOKEN_PATTERN "[[:alnum:]-]+-[a-z]{8}"

static bool add_records(GHashTable *tokens, const char *name,
                        CrawlfuzzError *error) {
  g_autoptr(GPtrArray) records = records_new();
  if (!records_load(records, name, error))
    return false;
  for (guint i = 0; i < records->len; i++) {
    const CrawlfuzzFinding *finding = &((Record *)records->pdata[i])->finding;
    Token token = signature_token(finding->oracle, finding->signature);
    g_hash_table_add(tokens, g_strdup(token.text));
  }
  return true;
}

// Takes whatever looks like a token, so a log of failures will do.
static void add_text(GHashTable *tokens, CrawlfuzzText text) {
  g_autoptr(GRegex) token =
      g_regex_new(TOKEN_PATTERN "\\b", G_REGEX_RAW, 0, nullptr);
  g_autoptr(GMatchInfo) match = nullptr;
  g_regex_match_full(token, text.data, (gssize)text.size, 0, 0, &match,
                     nullptr);
  for (; g_match_info_matches(match); g_match_info_next(match, nullptr))
    g_hash_table_add(tokens, g_match_info_fetch(match, 0));
}

static bool add_file(GHashTable *tokens, const char *file,
                     CrawlfuzzError *error) {
  CrawlfuzzText bytes;
  if (!files_read(file, &bytes, error))
    return false;
  bool added = true;
  if (record_is(bytes))
    added = add_records(tokens, file, error);
  else
    add_text(tokens, bytes);
  g_free((char *)bytes.data);
  return added;
}

static bool add_item(GHashTable *tokens, const char *item,
                     CrawlfuzzError *error) {
  if (g_file_test(item, G_FILE_TEST_IS_DIR))
    return add_records(tokens, item, error);
  if (g_file_test(item, G_FILE_TEST_EXISTS))
    return add_file(tokens, item, error);
  if (!g_regex_match_simple("^" TOKEN_PATTERN "$", item, G_REGEX_RAW, 0))
    return crawlfuzz_fail(error,
                          "CRAWLFUZZ_KNOWN: '%s' is neither a file nor a "
                          "DEDUP_TOKEN such as tlp-kqzbmwta",
                          item);
  g_hash_table_add(tokens, g_strdup(item));
  return true;
}

bool known_add(GHashTable *tokens, const char *list, CrawlfuzzError *error) {
  g_auto(GStrv) items = g_strsplit_set(list, ",:", -1);
  for (char **item = items; *item; item++)
    if (*g_strstrip(*item) && !add_item(tokens, *item, error))
      return false;
  return true;
}
