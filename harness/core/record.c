#include "harness/core/record.h"
#include "finding.pb-c.h"
#include "grammar/grammar.h"
#include "harness/core/files.h"
#include "harness/core/words.h"

#define FORMAT "crawlfuzz finding"
enum { VERSION = 1 };

typedef struct {
  Record record;
  Arena arena;
} OwnedRecord;

// Writing --------------------------------------------------------------------

static ProtobufCBinaryData store_text(Text text) {
  return (ProtobufCBinaryData){text.size, (uint8_t *)text.data};
}

static Stored__Detail **
store_details(Arena *arena, const CrawlfuzzDetail *details, size_t count) {
  Stored__Detail **stored = ARENA_NEW(arena, Stored__Detail *, count);
  for (size_t i = 0; i < count; i++) {
    stored[i] = ARENA_NEW(arena, Stored__Detail, 1);
    stored__detail__init(stored[i]);
    stored[i]->name = (char *)details[i].name;
    stored[i]->value = store_text(details[i].value);
  }
  return stored;
}

CrawlfuzzText record_pack(const Record *record) {
  const CrawlfuzzFinding *finding = &record->finding;
  const SessionOptions *options = &record->options;
  Arena arena = {};
  Stored__Finding stored = {
      .base = PROTOBUF_C_MESSAGE_INIT(&stored__finding__descriptor),
      .format = FORMAT,
      .version = VERSION,
      .target = (char *)options->target,
      .subject = (char *)record->subject,
      .n_libraries = words_count(options->libraries),
      .libraries = options->libraries,
      .n_grammars = words_count(options->grammars),
      .grammars = options->grammars,
      .n_settings = words_count(options->settings),
      .settings = options->settings,
      .severity = finding->severity,
      .oracle = (char *)finding->oracle,
      .summary = (char *)finding->summary,
      .signature = (char *)finding->signature,
      .cause = (char *)(finding->cause ? finding->cause : finding->signature),
      .input = store_text(finding->input),
      .reproducer = store_text(finding->reproducer),
      .expected = store_text(finding->expected),
      .actual = store_text(finding->actual),
      .n_details = finding->detail_count,
      .details = store_details(&arena, finding->details, finding->detail_count),
      .n_files = finding->file_count,
      .files = store_details(&arena, finding->files, finding->file_count),
      .path = store_text(record->path),
      .fingerprint = record->fingerprint,
      .complete = true,
  };
  uint8_t *bytes = g_malloc(stored__finding__get_packed_size(&stored));
  size_t size = stored__finding__pack(&stored, bytes);
  arena_free(&arena);
  return (Text){(const char *)bytes, size};
}

bool record_save(const Record *record, const char *file,
                 CrawlfuzzError *error) {
  Text bytes = record_pack(record);
  bool saved = files_write(file, bytes, error);
  g_free((char *)bytes.data);
  return saved;
}

// Reading --------------------------------------------------------------------

// Two bytes of a damaged record can ask for a hundred of memory.
typedef struct {
  Arena *arena;
  size_t left;
} Ration;

static void *allocate(void *data, size_t size) {
  Ration *ration = data;
  if (size > ration->left)
    return nullptr;
  ration->left -= size;
  return arena_take(ration->arena, size);
}

static void keep(void *, void *) {}

static Text load_text(Arena *arena, ProtobufCBinaryData data) {
  return data.len ? arena_copy(arena, data.data, data.len) : text_of("");
}

static CrawlfuzzDetail *load_details(Arena *arena, Stored__Detail **stored,
                                     size_t count) {
  CrawlfuzzDetail *details = ARENA_NEW(arena, CrawlfuzzDetail, count);
  for (size_t i = 0; i < count; i++)
    details[i] =
        (CrawlfuzzDetail){stored[i]->name, load_text(arena, stored[i]->value)};
  return details;
}

static char **load_list(Arena *arena, char **stored, size_t count) {
  return count ? memcpy(ARENA_NEW(arena, char *, count + 1), stored,
                        count * sizeof *stored)
               : nullptr;
}

static Record load(Arena *arena, const Stored__Finding *stored) {
  return (Record){
      .finding =
          {
              .severity = (CrawlfuzzSeverity)stored->severity,
              .oracle = stored->oracle,
              .summary = stored->summary,
              .signature = stored->signature,
              .cause = stored->cause,
              .input = load_text(arena, stored->input),
              .reproducer = load_text(arena, stored->reproducer),
              .expected = load_text(arena, stored->expected),
              .actual = load_text(arena, stored->actual),
              .details =
                  load_details(arena, stored->details, stored->n_details),
              .detail_count = stored->n_details,
              .files = load_details(arena, stored->files, stored->n_files),
              .file_count = stored->n_files,
          },
      .options =
          {
              .target = stored->target,
              .libraries =
                  load_list(arena, stored->libraries, stored->n_libraries),
              .grammars =
                  load_list(arena, stored->grammars, stored->n_grammars),
              .settings =
                  load_list(arena, stored->settings, stored->n_settings),
          },
      .subject = stored->subject,
      .path = load_text(arena, stored->path),
      .fingerprint = stored->fingerprint,
  };
}

// The names are joined to a finding's folder, which they must not leave.
static bool has_plain_file_names(const Stored__Finding *stored) {
  for (size_t i = 0; i < stored->n_files; i++) {
    const char *name = stored->files[i]->name;
    if (!*name || *name == '.' || strchr(name, '/'))
      return false;
  }
  return true;
}

bool record_is(CrawlfuzzText bytes) {
  static const char start[] = "\x0a\x11" FORMAT; // field 1, of 17 bytes
  return text_has_prefix(bytes, text_of(start));
}

static bool unpack(OwnedRecord *owned, Text bytes, const char *name,
                   CrawlfuzzError *error) {
  if (!record_is(bytes))
    return crawlfuzz_fail(
        error,
        "%s: not a finding; give one from the findings folder of a campaign",
        name);

  // Each of the two passes copies the bytes once.
  Ration ration = {&owned->arena, 2 * bytes.size + (16 << 20)};
  ProtobufCAllocator allocator = {allocate, keep, &ration};
  const uint8_t *data = (const uint8_t *)bytes.data;
  Stored__Header *header = stored__header__unpack(&allocator, bytes.size, data);
  if (header && header->version > VERSION)
    return crawlfuzz_fail(error,
                          "%s: the record has format %u, but this crawlfuzz "
                          "reads up to %d; use a newer one",
                          name, header->version, VERSION);

  Stored__Finding *stored =
      stored__finding__unpack(&allocator, bytes.size, data);
  if (!stored || stored->severity > CRAWLFUZZ_DIFFERENCE ||
      !has_plain_file_names(stored))
    return crawlfuzz_fail(error,
                          "%s: the record is truncated or damaged; try the "
                          "input.path beside it",
                          name);
  owned->record = load(&owned->arena, stored);
  return true;
}

Record *record_unpack(CrawlfuzzText bytes, const char *name,
                      CrawlfuzzError *error) {
  OwnedRecord *owned = g_new0(OwnedRecord, 1);
  if (unpack(owned, bytes, name, error))
    return &owned->record;
  record_free(&owned->record);
  return nullptr;
}

static Record *unpack_and_free(Text bytes, const char *name,
                               CrawlfuzzError *error) {
  Record *record = record_unpack(bytes, name, error);
  g_free((char *)bytes.data);
  return record;
}

Record *record_load(const char *file, CrawlfuzzError *error) {
  Text bytes;
  return files_read(file, &bytes, error) ? unpack_and_free(bytes, file, error)
                                         : nullptr;
}

Record *record_copy(const Record *record) {
  CrawlfuzzError error;
  Record *copy = unpack_and_free(record_pack(record), "a finding", &error);
  if (!copy)
    g_error("a target named a finding's file with a folder in it");
  return copy;
}

void record_free(Record *record) {
  OwnedRecord *owned = (OwnedRecord *)record;
  if (owned)
    arena_free(&owned->arena);
  g_free(owned);
}

Record record_of(const Session *session, const CrawlfuzzFinding *finding,
                 CrawlfuzzText path) {
  SessionOptions options = session->options;
  options.settings = session->finding_settings;
  return (Record){.finding = *finding,
                  .options = options,
                  .subject = session->subject,
                  .path = path,
                  .fingerprint = session->grammar->fingerprint};
}

Job record_job(const Record *record, const Session *session) {
  bool by_path = !session->target->check && !session->target->replay &&
                 record->fingerprint == session->grammar->fingerprint;
  return (Job){.kind = by_path ? INPUT_PATH : INPUT_FINDING,
               .data = record->path,
               .finding = &record->finding};
}

// Lists of records -----------------------------------------------------------

static void free_record(void *record) { record_free(record); }

GPtrArray *records_new(void) {
  return g_ptr_array_new_with_free_func(free_record);
}

static bool load_record(GPtrArray *records, const char *file,
                        CrawlfuzzError *error) {
  Record *record = record_load(file, error);
  if (record)
    g_ptr_array_add(records, record);
  return record;
}

bool records_load(GPtrArray *records, const char *name, CrawlfuzzError *error) {
  if (!g_file_test(name, G_FILE_TEST_IS_DIR))
    return load_record(records, name, error);
  g_autoptr(GPtrArray) files = files_list_below(name);
  for (guint i = 0; i < files->len; i++)
    if (g_str_has_suffix(files->pdata[i], "/" RECORD_FILE) &&
        !load_record(records, files->pdata[i], error))
      return false;
  return true;
}
