#include "harness/sql/subject.h"

// The values of a setting that may be repeated, or hold a list.
static GStrv setting_list(const CrawlfuzzOptions *options, const char *prefix) {
  g_autoptr(GStrvBuilder) values = g_strv_builder_new();
  for (const char *const *setting = options->settings; setting && *setting;
       setting++)
    if (g_str_has_prefix(*setting, prefix)) {
      g_auto(GStrv) items = g_strsplit(*setting + strlen(prefix), ",", -1);
      g_strv_builder_addv(values, (const char **)items);
    }
  return g_strv_builder_end(values);
}

static bool load_engines(Subject *subject, const CrawlfuzzOptions *options,
                         CrawlfuzzError *error) {
  if (options->library_count > MOST_ENGINES)
    return crawlfuzz_fail(error, "give at most %d libraries", MOST_ENGINES);
  g_auto(GStrv) extensions = setting_list(options, "extension=");
  subject->engine_count = MAX(options->library_count, 1);
  for (size_t i = 0; i < subject->engine_count; i++) {
    const char *library =
        options->library_count ? options->libraries[i] : nullptr;
    if (!engine_load(&subject->engines[i], library, error))
      return false;
    for (char **extension = extensions; *extension; extension++)
      if (!engine_add_extension(library, *extension, error))
        return false;
  }
  return true;
}

bool subject_open(Subject *subject, const CrawlfuzzOptions *options,
                  CrawlfuzzError *error) {
  if (!load_engines(subject, options, error))
    return false;
  g_auto(GStrv) without = setting_list(options, "without=");
  Database database;
  database_open(&database, subject->engines, budget_written);
  subject->language = language_new(options->grammar, &database,
                                   (const char *const *)without, error);
  database_close(&database);
  if (!subject->language)
    return false;
  GString *name = g_string_new("SQLite");
  for (size_t i = 0; i < subject->engine_count; i++)
    g_string_append_printf(name, "%s %s", i ? "," : "",
                           subject->engines[i].libversion());
  subject->name = g_string_free(name, false);
  return true;
}

void subject_close(Subject *subject) {
  language_free(subject->language);
  g_free(subject->name);
}
