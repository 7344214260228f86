#include "harness/json/reference.h"

typedef enum { WANT_VALUE, WANT_KEY, WANT_SEPARATOR, WANT_END } Want;

typedef struct {
  JsonReading *reading;
  JsonCursor cursor;
  uint32_t depth;
  // The original's items that lie ahead, if there is an original.
  const JsonItem *known, *known_end;
  JsonEdit edit;
} Reader;

static uint32_t offset_of(const Reader *reader) {
  return (uint32_t)(reader->cursor.at - reader->reading->text.data);
}

static bool looking_at(const Reader *reader, const char *word) {
  size_t size = strlen(word);
  return (size_t)(reader->cursor.end - reader->cursor.at) >= size &&
         !memcmp(reader->cursor.at, word, size);
}

static bool take_word(Reader *reader, const char *word) {
  bool found = looking_at(reader, word);
  reader->cursor.at += found ? strlen(word) : 0;
  return found;
}

static int peek_past_space(Reader *reader) {
  JsonCursor cursor = reader->cursor;
  while (json_is_space(json_peek(&cursor)))
    cursor.at++;
  reader->cursor.at = cursor.at;
  return json_peek(&cursor);
}

// Naming flaws ---------------------------------------------------------------

static bool follows_comma(const Reader *reader) {
  const char *at = reader->cursor.at;
  while (at > reader->reading->text.data && json_is_space(at[-1]))
    at--;
  return at > reader->reading->text.data && at[-1] == ',';
}

static bool at_non_finite(JsonCursor cursor) {
  json_take(&cursor, '-');
  return cursor.end - cursor.at >= 3 &&
         (!g_ascii_strncasecmp(cursor.at, "nan", 3) ||
          !g_ascii_strncasecmp(cursor.at, "inf", 3));
}

static Topic name_bad_value(const Reader *reader, int byte) {
  if (!reader->reading->view.count && strchr(JSON_BYTE_ORDER_MARK, byte))
    return TOPIC_PARTIAL_MARK;
  if (at_non_finite(reader->cursor))
    return TOPIC_NON_FINITE;
  return byte == '.'   ? TOPIC_NO_INTEGER
         : byte == '+' ? TOPIC_BAD_NUMBER
                       : TOPIC_BAD_VALUE;
}

// The flaw of a next byte that is not what the grammar wants.
static Topic unexpected(const Reader *reader, Want want) {
  int byte = json_peek(&reader->cursor);
  if (byte < 0)
    return reader->reading->view.count ? TOPIC_TRUNCATED : TOPIC_EMPTY;
  if (!byte)
    return want == WANT_END ? TOPIC_TRAILING_NUL : TOPIC_STRAY_NUL;
  if (byte < ' ')
    return TOPIC_STRAY_CONTROL;
  if (looking_at(reader, "/*") || looking_at(reader, "//"))
    return TOPIC_COMMENT;
  if (want == WANT_END)
    return TOPIC_TRAILING_TEXT;
  if (want == WANT_SEPARATOR)
    return TOPIC_BAD_SEPARATOR;
  if (byte == '\'')
    return TOPIC_SINGLE_QUOTES;
  if ((byte == ']' || byte == '}') && follows_comma(reader))
    return TOPIC_TRAILING_COMMA;
  return want == WANT_KEY ? TOPIC_BAD_KEY : name_bad_value(reader, byte);
}

// Reading --------------------------------------------------------------------

// Copies the original's item if the edit touched neither it nor the byte after.
static bool reuse(Reader *reader, JsonItem *item) {
  JsonEdit edit = reader->edit;
  size_t begin = item->begin;
  if (begin >= edit.at + edit.inserted)
    begin = begin - edit.inserted + edit.removed;
  else if (begin >= edit.at)
    return false;

  while (reader->known < reader->known_end && reader->known->begin < begin)
    reader->known++;
  const JsonItem *known = reader->known;
  if (known == reader->known_end || known->begin != begin ||
      known->kind != item->kind || (begin < edit.at && known->end >= edit.at))
    return false;
  item->number = known->number; // or its string
  item->topics = known->topics;
  reader->cursor.at += known->end - known->begin;
  return true;
}

static Topic read_scalar(Reader *reader, JsonKind kind, uint32_t begin) {
  JsonView *view = &reader->reading->view;
  JsonItem *item = json_view_add(view, kind);
  item->begin = begin;
  Topic flaw = TOPIC_NONE;
  if (kind < JSON_IS_NUMBER)
    item->topics = TOPIC_BIT(TOPIC_LITERAL);
  else if (!reuse(reader, item))
    flaw = (kind == JSON_IS_NUMBER ? json_read_number : json_read_string)(
        &reader->cursor, item, view->strings);
  item->end = offset_of(reader);
  if (flaw)
    view->count--;
  else
    reader->reading->topics |= item->topics;
  return flaw;
}

static Topic begin_container(Reader *reader, JsonKind kind, Topic topic) {
  JsonReading *reading = reader->reading;
  JsonItem *item = json_view_begin(&reading->view, kind);
  item->begin = offset_of(reader);
  item->topics = TOPIC_BIT(topic);
  reader->cursor.at++;
  reader->depth++;
  reading->depth = MAX(reading->depth, reader->depth);
  return TOPIC_NONE;
}

// A scalar, or the bracket that opens an array or object.
static Topic read_value(Reader *reader) {
  int byte = peek_past_space(reader);
  uint32_t begin = offset_of(reader);
  if (byte == '"')
    return read_scalar(reader, JSON_IS_STRING, begin);
  if (byte == '[')
    return begin_container(reader, JSON_IS_ARRAY, TOPIC_ARRAY);
  if (byte == '{')
    return begin_container(reader, JSON_IS_OBJECT, TOPIC_OBJECT);
  if (g_ascii_isdigit(byte) || (byte == '-' && !at_non_finite(reader->cursor)))
    return read_scalar(reader, JSON_IS_NUMBER, begin);
  if (take_word(reader, "true"))
    return read_scalar(reader, JSON_IS_TRUE, begin);
  if (take_word(reader, "false"))
    return read_scalar(reader, JSON_IS_FALSE, begin);
  if (take_word(reader, "null"))
    return read_scalar(reader, JSON_IS_NULL, begin);
  return unexpected(reader, WANT_VALUE);
}

static Topic read_member(Reader *reader) {
  if (peek_past_space(reader) != '"')
    return unexpected(reader, WANT_KEY);
  Topic flaw = read_scalar(reader, JSON_IS_KEY, offset_of(reader));
  if (flaw)
    return flaw;
  peek_past_space(reader);
  return json_take(&reader->cursor, ':') ? read_value(reader)
                                         : unexpected(reader, WANT_SEPARATOR);
}

// The open array's next element, the open object's next member, or its end.
static Topic read_within(Reader *reader) {
  JsonView *view = &reader->reading->view;
  bool in_object = view->items[view->open].kind == JSON_IS_OBJECT;
  if (peek_past_space(reader) == (in_object ? '}' : ']')) {
    reader->cursor.at++;
    reader->depth--;
    json_view_end(view)->end = offset_of(reader);
    return TOPIC_NONE;
  }
  bool is_first = view->open == view->count - 1;
  if (!is_first && !json_take(&reader->cursor, ','))
    return unexpected(reader, WANT_SEPARATOR);
  return in_object ? read_member(reader) : read_value(reader);
}

static Topics topics_of_whole(const JsonReading *reading) {
  Topics topics = 0;
  if (reading->depth >= JSON_DEEP_NESTING)
    topics |= TOPIC_BIT(TOPIC_DEEP_NESTING);
  if (reading->text.size >= JSON_LARGE_DOCUMENT)
    topics |= TOPIC_BIT(TOPIC_LARGE_DOCUMENT);
  if (!reading->depth)
    topics |= TOPIC_BIT(TOPIC_SCALAR_ROOT);
  return topics;
}

// Leaves a whole view, in which a null stands for the value that was due.
static void stop_at_flaw(Reader *reader) {
  JsonReading *reading = reader->reading;
  JsonView *view = &reading->view;
  reading->flaw_at = offset_of(reader);
  reading->flawed = reader->depth ? view->open : 0;
  if (!view->count || view->items[view->count - 1].kind == JSON_IS_KEY ||
      (reader->depth && view->items[view->open].kind == JSON_IS_ARRAY)) {
    reading->flawed = view->count;
    json_view_add(view, JSON_IS_NULL);
  }
  while (view->open != NO_ITEM)
    json_view_end(view);
}

static void read_document(Reader reader, CrawlfuzzText text) {
  JsonReading *reading = reader.reading;
  reader.cursor = (JsonCursor){text.data, text.data + text.size};
  reading->text = text;
  reading->depth = 0;
  reading->topics = take_word(&reader, JSON_BYTE_ORDER_MARK)
                        ? TOPIC_BIT(TOPIC_BYTE_ORDER_MARK)
                        : 0;
  json_view_clear(&reading->view);

  Topic flaw = read_value(&reader);
  while (!flaw && reader.depth)
    flaw = read_within(&reader);
  if (!flaw && peek_past_space(&reader) >= 0)
    flaw = unexpected(&reader, WANT_END);
  reading->flaw = flaw;
  reading->topics |= topics_of_whole(reading);
  if (flaw)
    stop_at_flaw(&reader);
}

void json_read(JsonReading *reading, CrawlfuzzText text) {
  read_document((Reader){.reading = reading}, text);
}

void json_reread(JsonReading *reading, CrawlfuzzText text,
                 const JsonReading *original, JsonEdit edit) {
  const JsonView *known = &original->view;
  read_document((Reader){.reading = reading,
                         .known = known->items,
                         .known_end = known->items + known->count,
                         .edit = edit},
                text);
}
