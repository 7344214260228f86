// Unicode properties come from ICU, as ANTLR's do. It is slow to load and few
// grammars need it, so it is opened on demand.

#include "grammar/g4/chars.h"

#include <dlfcn.h>
#include <unicode/uset.h>

// ICU's headers rename each function for its version.
#define ICU(library, function)                                                 \
  ((typeof(&(function)))dlsym(library, G_STRINGIFY(function)))

static bool add_pattern(GArray *ranges, void *icu, const char *pattern) {
  g_autofree UChar *wide =
      g_utf8_to_utf16(pattern, -1, nullptr, nullptr, nullptr);
  UErrorCode status = U_ZERO_ERROR;
  USet *set = wide ? ICU(icu, uset_openPattern)(wide, -1, &status) : nullptr;
  if (!set)
    return false;
  typeof(&uset_getItem) get_item = ICU(icu, uset_getItem);
  UChar32 first, last;
  // Ranges come first; for them the result, a string's length, is 0.
  for (int32_t i = 0; !get_item(set, i, &first, &last, nullptr, 0, &status);
       i++)
    chars_add_range(ranges, (CharRange){(uint32_t)first, (uint32_t)last},
                    false);
  ICU(icu, uset_close)(set);
  return true;
}

// The names that ANTLR adds to Unicode's.
static const char *const aliases[][2] = {
    {"EmojiPresentation=EmojiDefault", "[\\p{Emoji}&\\p{Emoji_Presentation}]"},
    {"EmojiPresentation=TextDefault", "[\\p{Emoji}-\\p{Emoji_Presentation}]"},
    {"EmojiPresentation=Text", "\\P{Emoji}"},
    {"EmojiRK", "[\\p{Regional_Indicator}*#0-9\\u00a9\\u00ae\\u2122\\u3030"
                "\\u303d]"},
    {"EmojiNRK", "[\\p{Emoji}-[\\p{Regional_Indicator}*#0-9\\u00a9\\u00ae"
                 "\\u2122\\u3030\\u303d]]"},
};

bool chars_add_property(GArray *ranges, const char *name,
                        CrawlfuzzError *error) {
  void *icu = dlopen("libicuuc.so." U_ICU_VERSION_SHORT, RTLD_LAZY);
  if (!icu)
    return crawlfuzz_fail(error, "\\p{%s} needs ICU: %s", name, dlerror());
  for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++)
    if (!g_ascii_strcasecmp(name, aliases[i][0]))
      return add_pattern(ranges, icu, aliases[i][1]);
  g_autofree char *property = g_strdup_printf("\\p{%s}", name);
  g_autofree char *block = g_ascii_strncasecmp(name, "In", 2)
                               ? nullptr
                               : g_strdup_printf("\\p{Block=%s}", name + 2);
  return add_pattern(ranges, icu, property) ||
         (block && add_pattern(ranges, icu, block)) ||
         crawlfuzz_fail(error, "unknown Unicode property \\p{%s}", name);
}
