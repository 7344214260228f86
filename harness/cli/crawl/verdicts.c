#include "harness/cli/crawl/verdicts.h"

#include "harness/cli/show.h"

#include <glib.h>
#include <inttypes.h>

// Past MAX_CAUSES, new ones share a group, so that memory stays flat.
enum { MAX_CAUSES = 1000, SHOWN_CAUSES = 20, SHOWN_BYTES = 200 };

typedef struct {
  char *name;
  uint64_t count;
  GString *statement, *error; // the shortest example
} Cause;

struct Verdicts {
  uint64_t accepted, only_prepared, rejected, unparsed;
  GHashTable *causes; // by name
  GRegex *particulars;
};

static void free_cause(void *item) {
  Cause *cause = item;
  g_free(cause->name);
  g_string_free(cause->statement, true);
  g_string_free(cause->error, true);
  g_free(cause);
}

Verdicts *verdicts_new(void) {
  Verdicts *verdicts = g_new(Verdicts, 1);
  *verdicts = (Verdicts){
      .causes =
          g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, free_cause),
      // Quoted text, and words with a digit.
      .particulars = g_regex_new("(?<!\\w)(['\"`]).*\\1(?!\\w)|[\\w.]*\\d\\w*",
                                 G_REGEX_RAW | G_REGEX_DOTALL, 0, nullptr)};
  return verdicts;
}

void verdicts_free(Verdicts *verdicts) {
  g_hash_table_unref(verdicts->causes);
  g_regex_unref(verdicts->particulars);
  g_free(verdicts);
}

static Cause *find_cause(Verdicts *verdicts, Text error) {
  g_autofree char *general =
      g_regex_replace_literal(verdicts->particulars, error.data,
                              (gssize)error.size, 0, "…", 0, nullptr);
  const char *name = general;
  if (!name || (g_hash_table_size(verdicts->causes) >= MAX_CAUSES &&
                !g_hash_table_contains(verdicts->causes, name)))
    name = "other errors";
  Cause *cause = g_hash_table_lookup(verdicts->causes, name);
  if (!cause) {
    cause = g_new(Cause, 1);
    *cause = (Cause){g_strdup(name), 0, g_string_new(nullptr),
                     g_string_new(nullptr)};
    g_hash_table_insert(verdicts->causes, cause->name, cause);
  }
  return cause;
}

static void assign(GString *string, Text text) {
  text_append(g_string_truncate(string, 0), text);
}

void verdicts_add(Verdicts *verdicts, const Statement *statement) {
  if (!statement->fails) {
    verdicts->accepted++;
    verdicts->only_prepared += statement->is_only_prepared;
    return;
  }
  verdicts->rejected++;
  verdicts->unparsed += statement->is_unparsed;
  Cause *cause = find_cause(verdicts, statement->cause.data ? statement->cause
                                                            : statement->error);
  if (!cause->count++ || statement->text.size < cause->statement->len) {
    assign(cause->statement, statement->text);
    assign(cause->error, statement->error);
  }
}

static int commonest_first(const void *left, const void *right) {
  const Cause *a = left, *b = right;
  return a->count == b->count ? strcmp(a->name, b->name)
                              : (a->count < b->count) - (a->count > b->count);
}

static void print_json(FILE *out, const Verdicts *verdicts, GList *causes) {
  json_t *list = json_array();
  for (; causes; causes = causes->next) {
    const Cause *cause = causes->data;
    json_array_append_new(
        list, json_pack("{so sI so so}", "cause", show_string_json(cause->name),
                        "count", (json_int_t)cause->count, "statement",
                        show_text_json(text_in(cause->statement)), "error",
                        show_text_json(text_in(cause->error))));
  }
  json_auto_t *all =
      json_pack("{sI sI sI sI so}", "accepted", (json_int_t)verdicts->accepted,
                "only_prepared", (json_int_t)verdicts->only_prepared,
                "rejected", (json_int_t)verdicts->rejected, "syntax_errors",
                (json_int_t)verdicts->unparsed, "causes", list);
  json_dumpf(all, out, 0);
  fputc('\n', out);
}

// Generated text may hold characters that a terminal would obey.
static void print_excerpt(FILE *out, const char *text, size_t size) {
  g_autofree char *valid =
      g_utf8_make_valid(text, (gssize)MIN(size, (size_t)SHOWN_BYTES));
  for (const char *at = valid; *at; at = g_utf8_next_char(at))
    if (g_unichar_iscntrl(g_utf8_get_char(at)))
      fputc(' ', out);
    else
      fwrite(at, 1, (size_t)(g_utf8_next_char(at) - at), out);
  fputs(size > SHOWN_BYTES ? "…\n" : "\n", out);
}

static void print_text(FILE *out, const Verdicts *verdicts, GList *causes) {
  uint64_t total = verdicts->accepted + verdicts->rejected;
  fprintf(out,
          "Accepted: %" PRIu64 " (%.2f%%)\nRejected: %" PRIu64
          " (syntax errors: %" PRIu64 ")\n",
          verdicts->accepted,
          100.0 * (double)verdicts->accepted / (double)MAX(total, 1),
          verdicts->rejected, verdicts->unparsed);
  if (verdicts->only_prepared)
    fprintf(out, "Accepted, but prepared and not run: %" PRIu64 "\n",
            verdicts->only_prepared);
  for (int shown = 0; causes && shown < SHOWN_CAUSES; shown++) {
    const Cause *cause = causes->data;
    fprintf(out, "%8" PRIu64 "  ", cause->count);
    print_excerpt(out, cause->name, strlen(cause->name));
    fprintf(out, "%12s", "");
    print_excerpt(out, cause->statement->str, cause->statement->len);
    causes = causes->next;
  }
  if (causes)
    fprintf(out, "and %u rarer causes (see --json)\n", g_list_length(causes));
}

void verdicts_print(FILE *out, const Verdicts *verdicts, bool as_json) {
  g_autoptr(GList) causes =
      g_list_sort(g_hash_table_get_values(verdicts->causes), commonest_first);
  (as_json ? print_json : print_text)(out, verdicts, causes);
}
