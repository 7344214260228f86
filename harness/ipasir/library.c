#include "harness/ipasir/library.h"
#include "harness/core/files.h"

#include <dlfcn.h>
#include <glib.h>
#include <string.h>

static void *require(void *handle, const char *name, GString *missing) {
  void *function = dlsym(handle, name);
  if (!function)
    g_string_append_printf(missing, "%s%s", missing->len ? ", " : "", name);
  return function;
}

static bool load(SatLibrary *library, const char *file, CrawlfuzzError *error) {
  void *handle = files_load_library(file, error);
  if (!handle)
    return false;

  g_autoptr(GString) missing = g_string_new(nullptr);
  typeof(ipasir_signature) *signature = dlsym(handle, "ipasir_signature");
  const char *name = signature ? signature() : nullptr;
  *library = (SatLibrary){
      .init = require(handle, "ipasir_init", missing),
      .release = require(handle, "ipasir_release", missing),
      .add = require(handle, "ipasir_add", missing),
      .assume = require(handle, "ipasir_assume", missing),
      .solve = require(handle, "ipasir_solve", missing),
      .val = require(handle, "ipasir_val", missing),
      .failed = require(handle, "ipasir_failed", missing),
      .set_terminate = dlsym(handle, "ipasir_set_terminate"),
      .havoc_init = dlsym(handle, "incmonk_havoc_init"),
      .havoc = dlsym(handle, "incmonk_havoc"),
      .signature = name ? name : g_intern_string(basename(file)),
  };
  if (!library->havoc_init || !library->havoc) {
    library->havoc_init = nullptr;
    library->havoc = nullptr;
  }
  return !missing->len ||
         crawlfuzz_fail(error, "%s is not an IPASIR library: it lacks %s", file,
                        missing->str);
}

bool sat_library_open(SatLibrary *library, const char *file,
                      CrawlfuzzError *error) {
  if (file)
    return load(library, file, error);
  *library = (SatLibrary){.init = ipasir_init,
                          .release = ipasir_release,
                          .add = ipasir_add,
                          .assume = ipasir_assume,
                          .solve = ipasir_solve,
                          .val = ipasir_val,
                          .failed = ipasir_failed,
                          .set_terminate = ipasir_set_terminate,
                          .signature = ipasir_signature(),
                          .renumbers = true};
  return true;
}
