#include "harness/cli/campaign/engine.h"
#include "harness/cli/campaign/process.h"

// Users' own settings come first, so these win. Triage finds the stack of a
// crash again, and a leak belongs to no one input.
static void add_sanitizer_options(Launch *launch, const char *name) {
  const char *own = g_getenv(name);
  g_autofree char *options =
      g_strconcat(own ? own : "", own ? ":" : "",
                  "abort_on_error=1:symbolize=0:detect_leaks=0", nullptr);
  launch_set(launch, name, options);
}

Launch launch_new(const Campaign *campaign) {
  Launch launch = {.campaign = campaign,
                   .arguments = g_ptr_array_new_with_free_func(g_free),
                   .environment = session_options_export(
                       &campaign->session->options, g_get_environ())};
  launch_set(&launch, "CRAWLFUZZ_BOARD", campaign->folder->work);
  launch_set(&launch, "CRAWLFUZZ_WORKER", "0");
  add_sanitizer_options(&launch, "ASAN_OPTIONS");
  add_sanitizer_options(&launch, "UBSAN_OPTIONS");
  return launch;
}

void launch_clear(Launch *launch) {
  g_ptr_array_unref(launch->arguments);
  g_strfreev(launch->environment);
}

void launch_add(Launch *launch, const char *format, ...) {
  va_list values;
  va_start(values, format);
  g_ptr_array_add(launch->arguments, g_strdup_vprintf(format, values));
  va_end(values);
}

void launch_add_options(Launch *launch) {
  for (char **option = launch->campaign->options->engine_options;
       option && *option; option++)
    launch_add(launch, "%s", *option);
}

void launch_set(Launch *launch, const char *name, const char *value) {
  launch->environment =
      g_environ_setenv(launch->environment, name, value, true);
}

bool launch_add_harness(Launch *launch, const char *ending,
                        CrawlfuzzError *error) {
  g_autofree char *name =
      g_strconcat(launch->campaign->session->target->name, ending, nullptr);
  char *harness = files_beside_program(name, error);
  if (harness)
    g_ptr_array_add(launch->arguments, harness);
  return harness;
}

bool launch_start(Launch *launch, const char *log, pid_t *pid,
                  CrawlfuzzError *error) {
  g_ptr_array_add(launch->arguments, nullptr);
  return process_spawn((char **)launch->arguments->pdata, launch->environment,
                       log, pid, error);
}

char *launch_read_log(const char *log) {
  enum { TAIL = 700 };
  char *tail = g_malloc0(TAIL + 1);
  FILE *file = fopen(log, "re");
  if (file) {
    // Seeking fails in a shorter file, which is then read whole.
    fseek(file, -TAIL, SEEK_END);
    tail[fread(tail, 1, TAIL, file)] = '\0';
    fclose(file);
  }
  return g_strstrip(tail);
}

bool launch_fail(const char *log, CrawlfuzzError *error) {
  g_autofree char *tail = launch_read_log(log);
  return crawlfuzz_fail(error, "the engine will not run; %s ends:\n%s", log,
                        tail);
}

uint64_t engine_last_number(const char *text, const char *label) {
  const char *last = g_strrstr(text, label);
  return last ? g_ascii_strtoull(last + strlen(label), nullptr, 10) : 0;
}
