#include "harness/json/damage.h"

#define TEXT(literal) {literal, sizeof(literal) - 1}

// Bytes that mean something to JSON or to its relatives.
static const char syntax[] = "{}[],:\"\\/'+-.0019eEuxd \t\n\r\f\v\x7f";

// They may go anywhere.
static const CrawlfuzzText fragments[] = {
    // Escapes, sound and unsound.
    TEXT("\\u0000"), TEXT("\\ud800"), TEXT("\\udfff"), TEXT("\\uffff"),
    TEXT("\\udbff\\udfff"), TEXT("\\u"), TEXT("\\x41"), TEXT("\\\n"),
    // UTF-8 that is overlong, a surrogate, out of range or cut short.
    TEXT("\xC1\xBF"), TEXT("\xE0\x9F\xBF"), TEXT("\xF0\x8F\xBF\xBF"),
    TEXT("\xED\xA0\x80"), TEXT("\xF4\x90\x80\x80"), TEXT("\xE2\x82"),
    // What other languages take for white space.
    TEXT(JSON_BYTE_ORDER_MARK), TEXT("\xC2\xA0"), TEXT("\xE2\x80\xA8"),
    TEXT("\r\n"), TEXT("/**/"), TEXT("//\n"), TEXT("#\n"), TEXT("\0\0\0"),
    // More of a number or of a document.
    TEXT("0000000000"), TEXT("9999999999"), TEXT("e0"), TEXT(",0"), TEXT("[]")};

// They take the place of a value or key.
static const CrawlfuzzText values[] = {
    // Relatives' spellings.
    TEXT("NaN"), TEXT("Infinity"), TEXT("-Infinity"), TEXT("inf"), TEXT("True"),
    TEXT("NULL"), TEXT("undefined"), TEXT("0x10"), TEXT("'k'"), TEXT("k"),
    // The ends of 32, 53 and 64 bits. Later edits reach their neighbours.
    TEXT("2147483647"), TEXT("-2147483648"), TEXT("4294967295"),
    TEXT("9007199254740991"), TEXT("9007199254740993"),
    TEXT("9223372036854775807"), TEXT("-9223372036854775808"),
    TEXT("18446744073709551615"),
    // The ends of doubles, and halfway between two.
    TEXT("1.7976931348623157e308"), TEXT("2.2250738585072014e-308"),
    TEXT("5e-324"), TEXT("4503599627370497.5"), TEXT("-0"), TEXT("\"\""),
    TEXT("{}")};

typedef struct {
  size_t at, removed;
  CrawlfuzzText inserted;
} Splice;

// Takes a number below `bound` from the high end of `bits`.
static size_t draw(uint64_t *bits, size_t bound) {
  unsigned __int128 product = (unsigned __int128)*bits * bound;
  *bits = (uint64_t)product;
  return (size_t)(product >> 64);
}

#define DRAW_FROM(bits, array) (&(array)[draw(bits, G_N_ELEMENTS(array))])

// An even spread would seldom hit the ends of a long document.
static size_t draw_offset(uint64_t *bits, size_t size) {
  return draw(bits, 16) ? draw(bits, size) : draw(bits, 2) * size;
}

static Splice replace_item(const JsonReading *original, uint64_t *bits) {
  const JsonView *view = &original->view;
  const JsonItem *item = &view->items[draw(bits, view->count)];
  // Replacing a container would soon leave nothing of the document.
  while (item->size > 1)
    item++;
  return (Splice){item->begin, item->end - item->begin,
                  *DRAW_FROM(bits, values)};
}

static Splice choose(const JsonReading *original, uint64_t bits, char *byte) {
  CrawlfuzzText text = original->text;
  size_t at = draw_offset(&bits, text.size), left = text.size - at;
  *byte = draw(&bits, 2) ? (char)draw(&bits, 256) : *DRAW_FROM(&bits, syntax);
  size_t span = 1 + draw(&bits, 2) * draw(&bits, 8);
  span = MIN(span, left);

  switch (draw(&bits, 16)) {
  case 0:
    return replace_item(original, &bits);
  case 1:
  case 2:
    return (Splice){at, 0, *DRAW_FROM(&bits, fragments)};
  case 3:
  case 4:
    return (Splice){at, 0, {byte, 1}};
  case 5:
  case 6:
    return (Splice){at, draw(&bits, 8) ? span : left, TEXT("")};
  case 7:
    return (Splice){at, 0, {text.data + at, span}};
  default:
    return (Splice){at, MIN(1, left), {byte, 1}};
  }
}

JsonEdit json_damage(const JsonReading *original, uint64_t bits,
                     GString *mutant) {
  char byte;
  Splice splice = choose(original, bits, &byte);
  CrawlfuzzText text = original->text;
  size_t rest = text.size - splice.at - splice.removed;
  g_string_set_size(mutant, splice.at + splice.inserted.size + rest);
  char *out = mempcpy(mutant->str, text.data, splice.at);
  out = mempcpy(out, splice.inserted.data, splice.inserted.size);
  memcpy(out, text.data + text.size - rest, rest);
  return (JsonEdit){splice.at, splice.removed, splice.inserted.size};
}
