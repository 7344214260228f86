// Any bytes can be cut into SQL statements, or read as sqllogictest.

#include "harness/sql/tree/script.h"

#include <glib.h>

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  Arena arena = {};
  Text rest = {data, size};
  for (Text piece; (piece = script_next_statement(&rest)).data;) {
    g_assert(piece.data >= data && piece.data + piece.size <= data + size);
    script_flatten(&arena, piece);
  }
  arena_free(&arena);

  FILE *sink = fopen("/dev/null", "we");
  script_convert_sqllogictest((Text){data, size}, sink);
  fclose(sink);
  return 0;
}
