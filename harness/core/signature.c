#include "harness/core/signature.h"

#include <glib.h>
#include <string.h>
#include <xxhash.h>

enum { HASH_LETTERS = 8 };

Token signature_token(const char *oracle, const char *signature) {
  Token token = {""};
  size_t length = strnlen(oracle, sizeof token.text - HASH_LETTERS - 2);
  for (size_t i = 0; i < length; i++)
    token.text[i] = g_ascii_isalnum(oracle[i]) ? oracle[i] : '-';
  token.text[length++] = '-';

  uint64_t hash =
      XXH64(signature, strlen(signature), XXH64(oracle, strlen(oracle), 0));
  for (size_t i = 0; i < HASH_LETTERS; i++, hash /= 26)
    token.text[length++] = (char)('a' + hash % 26);
  return token;
}

[[noreturn]] void signature_abort(const CrawlfuzzFinding *finding) {
  Token token = signature_token(finding->oracle, finding->signature);
  const char *hash = token.text + strlen(token.text) - HASH_LETTERS;
  fprintf(stderr, "\nASSERTION FAILED: %s FuzzerHash=%s\nDEDUP_TOKEN: %s\n",
          finding->oracle, hash, token.text);
  abort();
}
