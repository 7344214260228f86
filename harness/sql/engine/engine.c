#include "harness/sql/engine/engine.h"
#include "harness/core/files.h"
#include "harness/sql/engine/sandbox.h"

#include <dlfcn.h>

typedef void (*AnyFunction)(void);

// Defined by an embedder who links their own code into the harness.
[[gnu::weak]] int crawlfuzz_sqlite_init(sqlite3 *connection);

static bool fill_from(Engine *engine, const char *file, CrawlfuzzError *error) {
  void *library = files_load_library(file, error);
  if (!library)
    return false;
#define LOOK_UP(name)                                                          \
  if (!(engine->name = dlsym(library, "sqlite3_" #name)))                      \
    return crawlfuzz_fail(error,                                               \
                          "%s is not SQLite: it lacks sqlite3_" #name          \
                          "; give --lib a libsqlite3.so",                      \
                          file);
  ENGINE_CALLS(LOOK_UP)
  engine->hook = dlsym(library, "crawlfuzz_sqlite_init");
  return true;
}

bool engine_load(Engine *engine, const char *library, CrawlfuzzError *error) {
#define LINKED(name) .name = sqlite3_##name,
  *engine = (Engine){ENGINE_CALLS(LINKED).hook = crawlfuzz_sqlite_init};
  if (library && !fill_from(engine, library, error))
    return false;
  sandbox_install(engine);
  return true;
}

bool engine_add_extension(const char *library, const char *extension,
                          CrawlfuzzError *error) {
  void *loaded = files_load_library(extension, error);
  void *host = loaded && library ? files_load_library(library, error) : nullptr;
  if (!loaded)
    return false;
  AnyFunction entry = (AnyFunction)dlsym(loaded, "sqlite3_extension_init");
  if (!entry)
    return crawlfuzz_fail(
        error, "%s is no SQLite extension: it lacks sqlite3_extension_init",
        extension);
  // The linked copy has no API table to hand to an extension.
  int (*add)(AnyFunction) =
      host ? dlsym(host, "sqlite3_auto_extension") : nullptr;
  if (!add || add(entry) != SQLITE_OK)
    return crawlfuzz_fail(error,
                          "%s needs --lib with a SQLite that loads "
                          "extensions",
                          extension);
  return true;
}
