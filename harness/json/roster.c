#include "harness/json/roster.h"

static JsonParser *find_parser(const GPtrArray *parsers, const char *name) {
  for (unsigned i = 0; i < parsers->len; i++) {
    JsonParser *parser = parsers->pdata[i];
    if (!g_ascii_strcasecmp(parser->name, name))
      return parser;
  }
  return nullptr;
}

static bool add_parser(GPtrArray *parsers, const char *file,
                       CrawlfuzzError *error) {
  JsonParser *parser = json_parser_open(file, error);
  if (!parser)
    return false;
  // Two builds of one parser must not share their findings.
  if (find_parser(parsers, parser->name)) {
    g_free(parser->name);
    parser->name =
        g_strdup_printf("%s#%u", parser->adapter->name, parsers->len + 1);
  }
  g_ptr_array_add(parsers, parser);
  return true;
}

static const char *how_to_build(const char *name) {
  static const char *const advice[][2] = {
      {"simdjson", "install libsimdjson-dev and build again"},
      {"rapidjson", "install rapidjson-dev and build again"},
      {"json-c", "install libjson-c-dev and build again"},
      {"cjson", "install libcjson-dev and build again"},
      {"yajl", "install libyajl-dev and build again"},
      {"sqlite", "install libsqlite3-dev and build again"},
      {"sajson", "build with -DCRAWLFUZZ_SAJSON=/path/to/sajson.h"}};
  for (size_t i = 0; i < G_N_ELEMENTS(advice); i++)
    if (g_str_equal(name, advice[i][0]))
      return advice[i][1];
  return "check its spelling";
}

static bool add_built_in(GPtrArray *parsers, const char *name,
                         CrawlfuzzError *error) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", nullptr);
  g_autofree char *folder = g_path_get_dirname(program);
  g_autofree char *lower = g_ascii_strdown(name, -1);
  g_autofree char *file =
      g_strdup_printf("%s/json_parsers/%s.so", folder, lower);
  if (!g_file_test(file, G_FILE_TEST_EXISTS))
    return crawlfuzz_fail(error,
                          "no JSON parser '%s' was built; %s, choose among "
                          "%s, or load an adapter with --lib",
                          name, how_to_build(lower), JSON_BUILT_IN);
  return add_parser(parsers, file, error);
}

GPtrArray *json_roster_open(const CrawlfuzzOptions *options,
                            CrawlfuzzError *error) {
  g_autoptr(GPtrArray) parsers =
      g_ptr_array_new_with_free_func((GDestroyNotify)json_parser_close);
  for (size_t i = 0; i < options->library_count; i++)
    if (!add_parser(parsers, options->libraries[i], error))
      return nullptr;

  const char *chosen = crawlfuzz_setting(options, "parsers");
  if (!chosen)
    chosen = parsers->len ? "" : JSON_BUILT_IN;
  g_auto(GStrv) names = g_strsplit_set(chosen, ", ", -1);
  for (char **name = names; *name; name++)
    if (**name && !find_parser(parsers, *name) &&
        !add_built_in(parsers, *name, error))
      return nullptr;

  if (parsers->len)
    return g_steal_pointer(&parsers);
  crawlfuzz_fail(error, "--parsers needs some of %s", JSON_BUILT_IN);
  return nullptr;
}
