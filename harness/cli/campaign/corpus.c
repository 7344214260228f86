#include "harness/cli/campaign/corpus.h"
#include "grammar/encode.h"
#include "grammar/parse.h"
#include "grammar/path.h"
#include "grammar/render.h"
#include "grammar/walk.h"
#include "harness/core/files.h"
#include "harness/core/words.h"

#include <sys/stat.h>

constexpr char BUILT_IN[] = "built-in.g4";

// Carrying -------------------------------------------------------------------

typedef struct {
  Grammar *old;
  const Grammar *new;
  Walker *walker;
  Renderer *renderer;
  Parser *parser;
  Arena arena;
} Carrier;

// Takes `old`, which may be NULL after an error.
static Carrier *carrier_new(Grammar *old, const Grammar *new) {
  if (!old)
    return nullptr;
  Carrier *carrier = g_new(Carrier, 1);
  *carrier = (Carrier){
      old, new, walker_new(old), renderer_new(old), parser_new(new), {}};
  return carrier;
}

static void carrier_free(Carrier *carrier) {
  walker_free(carrier->walker);
  renderer_free(carrier->renderer);
  parser_free(carrier->parser);
  grammar_free(carrier->old);
  arena_free(&carrier->arena);
  g_free(carrier);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Carrier, carrier_free)

// A frame that the new grammar no longer derives is left out.
static void carry_frame(Carrier *carrier, Text frame, GString *path) {
  g_autoptr(GString) text = g_string_new(nullptr), tape = g_string_new(nullptr);
  arena_reset(&carrier->arena);
  render_text(carrier->renderer,
              walk_frame(carrier->walker, &carrier->arena, frame), text);
  ParseError problem;
  const Node *tree = parser_parse(carrier->parser, carrier->new->frame_rule,
                                  text_in(text), &problem);
  if (!tree)
    return;
  encode_tree(carrier->new, tree, tape);
  path_append_frame(path, text_in(tape));
}

static GBytes *carry(Carrier *carrier, Text old, const char *name,
                     CrawlfuzzError *error) {
  uint64_t fingerprint = 0;
  if (!path_fingerprint(old, &fingerprint))
    fingerprint = carrier->old->fingerprint;
  if (fingerprint == carrier->new->fingerprint)
    return g_bytes_new(old.data, old.size);
  if (!path_check(old, carrier->old, name, error))
    return nullptr;
  GString *path = g_string_new(nullptr);
  path_append_header(path, carrier->new);
  for (Text body = path_body(old), frame; path_next_frame(&body, &frame);)
    carry_frame(carrier, frame, path);
  return g_string_free_to_bytes(path);
}

static GBytes *carry_file(Carrier *carrier, const char *file,
                          CrawlfuzzError *error) {
  Text old;
  GBytes *path = files_read(file, &old, error)
                     ? carry(carrier, old, file, error)
                     : nullptr;
  g_free((char *)old.data);
  return path;
}

static Text text_of_bytes(GBytes *bytes) {
  return (Text){g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes)};
}

// The kept grammar -----------------------------------------------------------

// It is loaded as it was at first, from text or from files, since the loader
// prunes only the latter.
static Grammar *load_grammar(const Folder *folder, CrawlfuzzError *error) {
  g_autofree char *file = g_build_filename(folder->grammar, BUILT_IN, nullptr);
  g_autofree char *source = nullptr;
  if (g_file_get_contents(file, &source, nullptr, nullptr))
    return grammar_load(&(GrammarSource){file, text_of(source)}, 1, error);
  g_autoptr(GPtrArray) files = files_list(folder->grammar);
  g_ptr_array_add(files, nullptr);
  return session_load_grammar(
      &(SessionOptions){.grammars = (char **)files->pdata}, error);
}

static bool keep_grammar(const Folder *folder, const Session *session,
                         CrawlfuzzError *error) {
  g_autofree char *staged = g_build_filename(folder->work, "grammar", nullptr);
  g_autofree char *old = g_build_filename(folder->work, "old-grammar", nullptr);
  files_remove(staged);
  files_remove(old);
  if (!files_make_folder(staged, error))
    return false;
  const Grammar *grammar = session->grammar;
  for (uint32_t i = 0; i < grammar->source_count; i++) {
    g_autofree char *file = i || words_count(session->options.grammars)
                                ? g_strdup_printf("%s/%u.g4", staged, i + 1)
                                : g_build_filename(staged, BUILT_IN, nullptr);
    if (!files_write(file, grammar->sources[i], error))
      return false;
  }
  rename(folder->grammar, old);
  return files_move(staged, folder->grammar, error);
}

// Each file gets the new header, so this can be cut short and done again.
static bool carry_in_place(Carrier *carrier, const char *folder,
                           const char *ending, CrawlfuzzError *error) {
  g_autoptr(GPtrArray) files = files_list_below(folder);
  for (guint i = 0; i < files->len; i++) {
    const char *file = files->pdata[i];
    if (!g_str_has_suffix(file, ending))
      continue;
    g_autoptr(GBytes) path = carry_file(carrier, file, error);
    if (!path || !files_write(file, text_of_bytes(path), error))
      return false;
  }
  return true;
}

bool corpus_adopt_grammar(const Folder *folder, const Session *session,
                          CrawlfuzzError *error) {
  if (!g_file_test(folder->grammar, G_FILE_TEST_EXISTS))
    return keep_grammar(folder, session, error);
  g_autoptr(Carrier) carrier =
      carrier_new(load_grammar(folder, error), session->grammar);
  if (!carrier || carrier->old->fingerprint == carrier->new->fingerprint)
    return carrier;
  fputs("The grammar has changed; carrying the corpus over.\n", stderr);
  return carry_in_place(carrier, folder->corpus, "", error) &&
         carry_in_place(carrier, folder->spool, ".path", error) &&
         keep_grammar(folder, session, error);
}

// Paths ----------------------------------------------------------------------

GPtrArray *corpus_load(const char *source, const Folder *campaign,
                       const Session *session, CrawlfuzzError *error) {
  g_autoptr(Carrier) carrier =
      carrier_new(campaign ? load_grammar(campaign, error)
                           : grammar_from_text(session->target->grammar, error),
                  session->grammar);
  if (!carrier)
    return nullptr;
  g_autoptr(GPtrArray) files = files_list_below(source);
  g_autoptr(GPtrArray) paths =
      g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  for (guint i = 0; i < files->len; i++) {
    GBytes *path = carry_file(carrier, files->pdata[i], error);
    if (!path)
      return nullptr;
    g_ptr_array_add(paths, path);
  }
  return g_steal_pointer(&paths);
}

Text corpus_path(const GPtrArray *paths, guint index) {
  return text_of_bytes(paths->pdata[index]);
}

char *corpus_name(Text path) {
  return g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)path.data,
                                     path.size);
}

bool corpus_add(const char *corpus, Text path, CrawlfuzzError *error) {
  g_autofree char *name = corpus_name(path);
  g_autofree char *file = g_build_filename(corpus, name, nullptr);
  return g_file_test(file, G_FILE_TEST_EXISTS) ||
         files_write(file, path, error);
}

bool corpus_add_all(const char *corpus, const GPtrArray *paths,
                    CrawlfuzzError *error) {
  for (guint i = 0; i < paths->len; i++)
    if (!corpus_add(corpus, corpus_path(paths, i), error))
      return false;
  return true;
}

static bool holds(const char *file, Text path) {
  struct stat status;
  g_autofree char *contents = nullptr;
  size_t size = 0;
  return !stat(file, &status) && (size_t)status.st_size == path.size &&
         g_file_get_contents(file, &contents, &size, nullptr) &&
         text_equal((Text){contents, size}, path);
}

bool corpus_set_aside(const Folder *folder, Text path, CrawlfuzzError *error) {
  g_autoptr(GPtrArray) files = files_list_below(folder->corpus);
  for (guint i = 0; i < files->len; i++)
    if (holds(files->pdata[i], path) &&
        !folder_set_aside(folder, files->pdata[i], error))
      return false;
  return true;
}
