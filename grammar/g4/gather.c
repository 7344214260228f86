#include "grammar/g4/gather.h"
#include "grammar/file.h"

#include "grammar/g4/scan.h"

#include <glib.h>
#include <xxhash.h>

typedef struct {
  Arena *arena;
  CrawlfuzzError *error;
  GPtrArray *files;  // every SyntaxFile read so far
  GPtrArray *merged; // those that are part of `whole`
  GHashTable *rules; // of `whole`, by name
  SyntaxFile *whole;
  SyntaxRule **rule_tail;
  bool has_lexer;
} Gatherer;

static SyntaxFile *read_text(Gatherer *gatherer, const char *name, Text text) {
  const char *file = arena_copy(gatherer->arena, name, strlen(name)).data;
  SyntaxFile *syntax =
      syntax_read(gatherer->arena, file, text, gatherer->error);
  if (syntax)
    g_ptr_array_add(gatherer->files, syntax);
  return syntax;
}

static SyntaxFile *read_named(Gatherer *gatherer, const char *name) {
  const char *builtin = grammar_builtin(name);
  if (builtin)
    return read_text(gatherer, name, text_of(builtin));
  constexpr unsigned megabytes = 8;
  Text text;
  CrawlfuzzError failure;
  if (!file_read_up_to(megabytes, name, &text, &failure)) {
    crawlfuzz_fail(gatherer->error,
                   "%s; name a .g4 file, or one of sqlite, mysql and json",
                   failure.message);
    return nullptr;
  }
  SyntaxFile *syntax = read_text(gatherer, name, text);
  g_free((char *)text.data);
  return syntax;
}

// `grammar sqlite; import sqlite;` means the built-in one, not itself.
static SyntaxFile *find_read(const Gatherer *gatherer, const char *name,
                             const SyntaxFile *importer) {
  for (guint i = 0; i < gatherer->files->len; i++) {
    SyntaxFile *file = gatherer->files->pdata[i];
    if (file != importer && !strcmp(file->name, name))
      return file;
  }
  return nullptr;
}

static SyntaxFile *resolve(Gatherer *gatherer, const SyntaxFile *importer,
                           const SyntaxName *use, const char *name) {
  SyntaxFile *known = find_read(gatherer, name, importer);
  if (known)
    return known;
  g_autofree char *folder = g_path_get_dirname(importer->file);
  g_autofree char *path = g_strdup_printf("%s/%s.g4", folder, name);
  if (strcmp(name, importer->name) != 0 &&
      g_file_test(path, G_FILE_TEST_EXISTS))
    return read_named(gatherer, path);
  if (grammar_builtin(name))
    return read_named(gatherer, name);
  g4_fail(gatherer->error, use->file, use->line,
          "cannot find grammar %s; put it at %s, or name its file as well",
          name, path);
  return nullptr;
}

static void append_names(Arena *arena, SyntaxName **list,
                         const SyntaxName *more) {
  for (; more; more = more->next) {
    while (*list)
      list = &(*list)->next;
    *list = ARENA_NEW(arena, SyntaxName, 1);
    **list = *more;
    (*list)->next = nullptr;
  }
}

static bool merge_rules(Gatherer *gatherer, const SyntaxFile *file) {
  for (SyntaxRule *rule = file->rules, *next; rule; rule = next) {
    next = rule->next;
    const SyntaxRule *rival = g_hash_table_lookup(gatherer->rules, rule->name);
    if (rival && rival->file == rule->file)
      return g4_fail(gatherer->error, rule->file, rule->body.line,
                     "rule %s is already defined on line %u", rule->name,
                     rival->body.line);
    if (rival)
      continue;
    g_hash_table_insert(gatherer->rules, (char *)rule->name, rule);
    gatherer->has_lexer |= rule->kind == RULE_LEXER;
    rule->next = nullptr;
    *gatherer->rule_tail = rule;
    gatherer->rule_tail = &rule->next;
  }
  return true;
}

static bool merge(Gatherer *gatherer, SyntaxFile *file) {
  if (!file)
    return false;
  if (g_ptr_array_find(gatherer->merged, file, nullptr))
    return true;
  g_ptr_array_add(gatherer->merged, file);
  SyntaxFile *whole = gatherer->whole;
  whole->hash =
      XXH3_64bits_withSeed(&file->hash, sizeof file->hash, whole->hash);
  append_names(gatherer->arena, &whole->options, file->options);
  append_names(gatherer->arena, &whole->tokens, file->tokens);
  if (!merge_rules(gatherer, file))
    return false;
  for (const SyntaxName *use = file->imports; use; use = use->next)
    if (!merge(gatherer, resolve(gatherer, file, use, use->name)))
      return false;
  const SyntaxName *lexer = syntax_find(file->options, "tokenVocab");
  return !lexer || file->is_lexer ||
         merge(gatherer, resolve(gatherer, file, lexer, lexer->value));
}

static bool is_imported(const Gatherer *gatherer, const SyntaxFile *file) {
  for (guint i = 0; i < gatherer->files->len; i++) {
    const SyntaxFile *other = gatherer->files->pdata[i];
    if (other != file && syntax_find(other->imports, file->name))
      return true;
  }
  return false;
}

static bool defines(const SyntaxFile *file, const char *name) {
  for (const SyntaxRule *rule = file->rules; rule; rule = rule->next)
    if (!g_strcmp0(rule->name, name))
      return true;
  return false;
}

static SyntaxFile *choose_root(const Gatherer *gatherer, const char *wanted) {
  SyntaxFile *best = nullptr;
  int best_rank = -1;
  for (guint i = 0; i < gatherer->files->len; i++) {
    SyntaxFile *file = gatherer->files->pdata[i];
    int rank = 4 * !file->is_lexer + 2 * !is_imported(gatherer, file) +
               defines(file, wanted);
    if (rank > best_rank) {
      best = file;
      best_rank = rank;
    }
  }
  return best;
}

static bool gather(Gatherer *gatherer, const GrammarSource *sources,
                   size_t count, const char *wanted_rule) {
  for (const GrammarSource *source = sources; source < sources + count;
       source++)
    if (!(source->text.data ? read_text(gatherer, source->name, source->text)
                            : read_named(gatherer, source->name)))
      return false;
  SyntaxFile *root = choose_root(gatherer, wanted_rule);
  if (!root)
    return crawlfuzz_fail(gatherer->error, "no grammar was given");
  gatherer->whole->name = root->name;
  gatherer->whole->file = root->file;
  if (!merge(gatherer, root))
    return false;
  // A parser grammar need not name the lexer that is given with it.
  for (size_t i = 0; i < count && !gatherer->has_lexer; i++) {
    SyntaxFile *file = gatherer->files->pdata[i];
    if (file->is_lexer && !merge(gatherer, file))
      return false;
  }
  return true;
}

SyntaxFile *g4_gather(Arena *arena, const GrammarSource *sources, size_t count,
                      const char *wanted_rule, CrawlfuzzError *error) {
  g_autoptr(GPtrArray) files = g_ptr_array_new();
  g_autoptr(GPtrArray) merged = g_ptr_array_new();
  g_autoptr(GHashTable) rules = g_hash_table_new(g_str_hash, g_str_equal);
  SyntaxFile *whole = ARENA_NEW(arena, SyntaxFile, 1);
  Gatherer gatherer = {.arena = arena,
                       .error = error,
                       .files = files,
                       .merged = merged,
                       .rules = rules,
                       .whole = whole,
                       .rule_tail = &whole->rules};
  if (!gather(&gatherer, sources, count, wanted_rule))
    return nullptr;
  whole->sources = ARENA_NEW(arena, Text, merged->len);
  for (guint i = 0; i < merged->len; i++)
    whole->sources[whole->source_count++] =
        ((SyntaxFile *)merged->pdata[i])->sources[0];
  return whole;
}
