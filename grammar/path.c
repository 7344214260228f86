#include "grammar/path.h"

#include "grammar/tape.h"

#include <xxhash.h>

// The magic number's last byte is the version of the tape format.
static const char magic[] = {'\xC5', 'F', 'Z', 1};

typedef struct [[gnu::packed]] {
  char magic[sizeof magic];
  uint64_t fingerprint; // little-endian, like the checksum
  uint32_t checksum;
} Header;

static_assert(sizeof(Header) == PATH_HEADER_SIZE, "the header is 16 bytes");

static Header header_of(uint64_t fingerprint) {
  uint64_t stored = GUINT64_TO_LE(fingerprint);
  Header header = {.fingerprint = stored,
                   .checksum = GUINT32_TO_LE(XXH32(&stored, sizeof stored, 0))};
  memcpy(header.magic, magic, sizeof magic);
  return header;
}

void path_append_header(GString *path, const Grammar *grammar) {
  Header header = header_of(grammar->fingerprint);
  g_string_append_len(path, (const char *)&header, sizeof header);
}

void path_append_frame(GString *path, Text frame) {
  if (frame.size)
    text_append(path, frame);
  else
    g_string_append_c(path, 0);
  g_string_append_c(path, (char)TAPE_DELIMITER);
}

static bool has_header(Text path) {
  return path.size >= PATH_HEADER_SIZE &&
         !memcmp(path.data, magic, sizeof magic);
}

Text path_body(Text path) {
  return has_header(path) ? (Text){path.data + PATH_HEADER_SIZE,
                                   path.size - PATH_HEADER_SIZE}
                          : path;
}

bool path_next_frame(Text *body, Text *frame) {
  while (body->size) {
    const char *delimiter = memchr(body->data, TAPE_DELIMITER, body->size);
    *frame = (Text){body->data,
                    delimiter ? (size_t)(delimiter - body->data) : body->size};
    size_t passed = frame->size + (delimiter != nullptr);
    *body = (Text){body->data + passed, body->size - passed};
    if (frame->size)
      return true;
  }
  return false;
}

bool path_fingerprint(Text path, uint64_t *fingerprint) {
  if (!has_header(path))
    return false;
  Header header;
  memcpy(&header, path.data, sizeof header);
  *fingerprint = GUINT64_FROM_LE(header.fingerprint);
  return header.checksum == header_of(*fingerprint).checksum;
}

bool path_check(Text path, const Grammar *grammar, const char *name,
                CrawlfuzzError *error) {
  uint64_t fingerprint;
  if (!path_fingerprint(path, &fingerprint) ||
      fingerprint == grammar->fingerprint)
    return true;
  return crawlfuzz_fail(error,
                        "%s was written for another grammar than this `%s`, "
                        "and would mean something else now; use the target "
                        "and grammar that wrote it, or its finding",
                        name, grammar->name);
}
