#include "harness/core/run_state.h"
#include "harness/core/words.h"

// Options --------------------------------------------------------------------

// A name without a file is left for whoever opens it to find, or to refuse.
static char **absolute_names(char **files) {
  char **names = g_strdupv(files);
  for (char **name = names; name && *name; name++)
    if (g_file_test(*name, G_FILE_TEST_EXISTS)) {
      g_autofree char *relative = *name;
      g_autofree char *folder = g_path_get_dirname(relative);
      g_autofree char *base = g_path_get_basename(relative);
      g_autofree char *real = realpath(folder, nullptr);
      *name = g_build_filename(real, base, nullptr);
    }
  return names;
}

static SessionOptions resolve_options(const SessionOptions *options) {
  return (SessionOptions){
      .target = g_strdup(options->target ? options->target
                                         : crawlfuzz_targets[0]->name),
      .oracles = g_strdup(options->oracles),
      .grammars = absolute_names(options->grammars),
      .libraries = absolute_names(options->libraries),
      .settings = g_strdupv(options->settings),
  };
}

static char **export_string(char **environment, const char *name,
                            const char *value) {
  return value ? g_environ_setenv(environment, name, value, true)
               : g_environ_unsetenv(environment, name);
}

// A backslash before a separator, or before itself, makes it part of the item.
static char **export_list(char **environment, const char *name, char **list,
                          char separator) {
  g_autoptr(GString) value = g_string_new(nullptr);
  for (char **item = list; item && *item; item++) {
    if (item != list)
      g_string_append_c(value, separator);
    for (const char *letter = *item; *letter; letter++) {
      if (*letter == separator || *letter == '\\')
        g_string_append_c(value, '\\');
      g_string_append_c(value, *letter);
    }
  }
  return export_string(environment, name, list ? value->str : nullptr);
}

char **session_options_export(const SessionOptions *options,
                              char **environment) {
  char **result = environment;
  result = export_string(result, "CRAWLFUZZ_TARGET", options->target);
  result = export_string(result, "CRAWLFUZZ_ORACLES", options->oracles);
  result = export_list(result, "CRAWLFUZZ_GRAMMAR", options->grammars, ':');
  result = export_list(result, "CRAWLFUZZ_LIB", options->libraries, ':');
  return export_list(result, "CRAWLFUZZ_SETTINGS", options->settings, ';');
}

static char *import_string(const char *name) {
  const char *value = g_getenv(name);
  return value && *value ? g_strdup(value) : nullptr;
}

static char **import_list(const char *name, char separator) {
  g_autofree char *value = import_string(name);
  if (!value)
    return nullptr;
  g_autoptr(GStrvBuilder) items = g_strv_builder_new();
  g_autoptr(GString) item = g_string_new(nullptr);
  for (const char *letter = value; *letter; letter++) {
    if (*letter == separator) {
      g_strv_builder_add(items, item->str);
      g_string_truncate(item, 0);
      continue;
    }
    if (*letter == '\\' && letter[1])
      letter++;
    g_string_append_c(item, *letter);
  }
  g_strv_builder_add(items, item->str);
  return g_strv_builder_end(items);
}

SessionOptions session_options_import(void) {
  return (SessionOptions){
      .target = import_string("CRAWLFUZZ_TARGET"),
      .oracles = import_string("CRAWLFUZZ_ORACLES"),
      .grammars = import_list("CRAWLFUZZ_GRAMMAR", ':'),
      .libraries = import_list("CRAWLFUZZ_LIB", ':'),
      .settings = import_list("CRAWLFUZZ_SETTINGS", ';'),
  };
}

void session_options_clear(SessionOptions *options) {
  g_free((char *)options->target);
  g_free((char *)options->oracles);
  g_strfreev(options->grammars);
  g_strfreev(options->libraries);
  g_strfreev(options->settings);
  *options = (SessionOptions){};
}

const char *crawlfuzz_setting(const CrawlfuzzOptions *options,
                              const char *name) {
  const char *value = nullptr;
  size_t length = strlen(name);
  for (const char *const *item = options->settings; item && *item; item++)
    if (!strncmp(*item, name, length) && (*item)[length] == '=')
      value = *item + length + 1;
  return value;
}

bool crawlfuzz_number_setting(const CrawlfuzzOptions *options, const char *name,
                              size_t least, size_t most, size_t *number,
                              CrawlfuzzError *error) {
  const char *text = crawlfuzz_setting(options, name);
  guint64 value = *number;
  if (text &&
      !g_ascii_string_to_unsigned(text, 10, least, most, &value, nullptr))
    return crawlfuzz_fail(error,
                          "--%s takes a whole number from %zu to %zu, not '%s'",
                          name, least, most, text);
  *number = value;
  return true;
}

// Sessions -------------------------------------------------------------------

const CrawlfuzzTarget *session_find_target(const char *name,
                                           CrawlfuzzError *error) {
  g_autoptr(GString) names = g_string_new(nullptr);
  for (const CrawlfuzzTarget *const *target = crawlfuzz_targets; *target;
       target++) {
    if (!name || !strcmp(name, (*target)->name))
      return *target;
    g_string_append_printf(names, " %s", (*target)->name);
  }
  crawlfuzz_fail(error, "no target '%s'; choose from:%s", name, names->str);
  return nullptr;
}

CrawlfuzzGrammar *session_load_grammar(const SessionOptions *options,
                                       CrawlfuzzError *error) {
  const CrawlfuzzTarget *target = session_find_target(options->target, error);
  if (!target)
    return nullptr;
  return words_count(options->grammars)
             ? grammar_open_files(options->grammars, nullptr, error)
             : grammar_from_text(target->grammar, error);
}

size_t session_find_oracle(const Session *session, const char *name) {
  size_t oracle = 0;
  while (oracle < session->oracle_count &&
         g_ascii_strcasecmp(name, session->target->oracle(oracle)->name))
    oracle++;
  return oracle;
}

static bool refuse_oracle(const Session *session, const char *name,
                          CrawlfuzzError *error) {
  g_autoptr(GString) names = g_string_new(nullptr);
  for (size_t i = 0; i < session->oracle_count; i++)
    g_string_append_printf(names, " %s", session->target->oracle(i)->name);
  return crawlfuzz_fail(error, "no oracle '%s'; choose from:%s", name,
                        names->str);
}

static bool choose_oracles(Session *session, CrawlfuzzError *error) {
  const CrawlfuzzTarget *target = session->target;
  while (target->oracle && target->oracle(session->oracle_count))
    if (++session->oracle_count > MAX_ORACLES)
      return crawlfuzz_fail(error, "the target %s has more than %d oracles",
                            target->name, MAX_ORACLES);

  const char *list = session->options.oracles;
  session->oracles = list ? 0 : UINT64_MAX;
  if (list && !*list)
    return refuse_oracle(session, list, error);
  g_auto(GStrv) names = g_strsplit(list ? list : "", ",", -1);
  for (char **name = names; *name; name++) {
    size_t oracle = session_find_oracle(session, g_strstrip(*name));
    if (oracle == session->oracle_count)
      return refuse_oracle(session, *name, error);
    session->oracles |= (uint64_t)1 << oracle;
  }
  return true;
}

static bool open_target(Session *session, CrawlfuzzError *error) {
  static const char *const none[] = {nullptr};
  char **libraries = session->options.libraries;
  char **settings = session->options.settings;
  for (char **setting = settings; setting && *setting; setting++)
    if (!strchr(*setting, '='))
      return crawlfuzz_fail(error, "write the setting '%s' as NAME=VALUE",
                            *setting);

  CrawlfuzzOptions options = {
      .grammar = session->grammar,
      .libraries = libraries ? (const char *const *)libraries : none,
      .library_count = words_count(libraries),
      .settings = settings ? (const char *const *)settings : none,
  };
  const CrawlfuzzTarget *target = session->target;
  session->self = target->open(&options, error);
  if (!session->self)
    return false;
  session->subject =
      target->subject ? target->subject(session->self) : target->name;
  session->run = run_new(session);
  return true;
}

static char **settings_for_findings(const CrawlfuzzTarget *target,
                                    char **settings) {
  g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
  for (char **setting = settings; setting && *setting; setting++) {
    g_autofree char *name = g_strndup(*setting, strcspn(*setting, "="));
    if (!words_contain(target->path_settings, name))
      g_strv_builder_add(kept, *setting);
  }
  return g_strv_builder_end(kept);
}

Session *session_open(const SessionOptions *options, CrawlfuzzError *error) {
  const CrawlfuzzTarget *target = session_find_target(options->target, error);
  if (!target)
    return nullptr;
  Session *session = g_new(Session, 1);
  *session = (Session){.options = resolve_options(options),
                       .finding_settings =
                           settings_for_findings(target, options->settings),
                       .target = target,
                       .grammar = session_load_grammar(options, error)};
  if (session->grammar && choose_oracles(session, error) &&
      open_target(session, error))
    return session;
  session_close(session);
  return nullptr;
}

void session_close(Session *session) {
  if (!session)
    return;
  if (session->self && session->target->close)
    session->target->close(session->self);
  g_clear_pointer(&session->run, run_free);
  g_clear_pointer(&session->grammar, grammar_free);
  session_options_clear(&session->options);
  g_strfreev(session->finding_settings);
  g_free(session);
}

bool session_fits(const Session *session, const SessionOptions *options) {
  SessionOptions resolved = resolve_options(options);
  g_auto(GStrv) wanted = session_options_export(&resolved, nullptr);
  g_auto(GStrv) present = session_options_export(&session->options, nullptr);
  session_options_clear(&resolved);
  return g_strv_equal((const char *const *)wanted,
                      (const char *const *)present);
}
