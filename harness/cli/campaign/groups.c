#include "harness/cli/campaign/groups.h"
#include "grammar/text.h"
#include "harness/cli/campaign/publish.h"
#include "harness/cli/campaign/releases.h"
#include "harness/cli/show.h"

#include <xxhash.h>

// Past the first limit, a group keeps only members with a new word.
enum { FEW_MEMBERS = 3, MAX_MEMBERS = 32 };

static bool same_cause(const Record *a, const Record *b) {
  const char *fix_a = releases_fix(a), *fix_b = releases_fix(b);
  return a->finding.severity == b->finding.severity &&
         !strcmp(a->finding.cause, b->finding.cause) &&
         (!fix_a || !fix_b || !strcmp(fix_a, fix_b));
}

bool records_explain(GPtrArray *records, const Record *record) {
  for (guint i = 0; i < records->len; i++)
    if (same_cause(records->pdata[i], record))
      return true;
  return false;
}

static size_t length_of(const Record *record) {
  return record->finding.reproducer.size;
}

static int compare_groups(const void *left, const void *right) {
  const Group *a = *(Group *const *)left, *b = *(Group *const *)right;
  size_t length_a = length_of(group_smallest(a));
  size_t length_b = length_of(group_smallest(b));
  if (group_is_bug(a) != group_is_bug(b))
    return group_is_bug(a) ? -1 : 1;
  if (length_a != length_b)
    return length_a < length_b ? -1 : 1;
  return strcmp(a->id, b->id);
}

static void free_group(void *pointer) {
  Group *group = pointer;
  g_free(group->id);
  g_free(group->place);
  g_ptr_array_unref(group->members);
  g_free(group);
}

static Group *new_group(GPtrArray *groups, const char *place) {
  Group *group = g_new0(Group, 1);
  group->id = g_path_get_basename(place);
  group->place = g_strdup(place);
  group->members = records_new();
  g_ptr_array_add(groups, group);
  return group;
}

static bool load_groups(GPtrArray *groups, const char *parent,
                        CrawlfuzzError *error) {
  g_autoptr(GPtrArray) places = files_list(parent);
  for (guint i = 0; i < places->len; i++) {
    const char *place = places->pdata[i];
    g_autofree char *file = g_build_filename(place, RECORD_FILE, nullptr);
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
      continue;
    publish_recover(place);
    // The order of names puts finding.pb before others/.
    if (!records_load(new_group(groups, place)->members, place, error))
      return false;
  }
  return true;
}

GPtrArray *groups_load(const Folder *folder, CrawlfuzzError *error) {
  g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(free_group);
  if (!load_groups(groups, folder->findings, error) ||
      !load_groups(groups, folder->differences, error))
    return nullptr;
  g_ptr_array_sort(groups, compare_groups);
  return g_steal_pointer(&groups);
}

static unsigned short_hash(Text text, uint64_t seed) {
  return (unsigned)XXH64(text.data, text.size, seed);
}

// Such as findings/wrong-result-1f0c9a3e. The name follows from the cause, so
// that campaigns agree on it.
static char *free_place(const Folder *folder, const CrawlfuzzFinding *finding) {
  bool is_bug = finding->severity != CRAWLFUZZ_DIFFERENCE;
  g_autofree char *kind = g_strdup(show_severity(finding->severity));
  g_strdelimit(kind, " ", '-');
  for (uint64_t seed = 0;; seed++) {
    char *place = g_strdup_printf(
        "%s/%s-%08x", is_bug ? folder->findings : folder->differences, kind,
        short_hash(text_of(finding->cause), seed));
    if (!g_file_test(place, G_FILE_TEST_EXISTS))
      return place;
    g_free(place);
  }
}

// Runs of letters, and single signs. Numbers and one-letter names say little.
static void add_words(GHashTable *words, Text text) {
  for (size_t at = 0, end = 0; at < text.size; at = end) {
    for (end = at + 1; g_ascii_isalpha(text.data[at]) && end < text.size &&
                       g_ascii_isalpha(text.data[end]);)
      end++;
    if (end > at + 1 || g_ascii_ispunct(text.data[at]))
      g_hash_table_add(words, g_strndup(text.data + at, end - at));
  }
}

// A common bug soon runs out of words, and another bug of its cause has its
// own.
static bool has_room_for(const Group *group, const Record *record) {
  g_autoptr(GHashTable) words =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  for (guint i = 0; i < group->members->len; i++) {
    const Record *member = group->members->pdata[i];
    if (member == record)
      continue;
    if (text_equal(member->finding.reproducer, record->finding.reproducer))
      return false;
    add_words(words, member->finding.input);
  }
  guint known = g_hash_table_size(words);
  add_words(words, record->finding.input);
  bool is_novel = g_hash_table_size(words) > known;
  return group->members->len < (is_novel ? MAX_MEMBERS : FEW_MEMBERS);
}

static bool publish_other(const Group *group, const Folder *folder,
                          const Record *record, CrawlfuzzError *error) {
  g_autofree char *place =
      g_strdup_printf("%s/others/%08x", group->place,
                      short_hash(record->finding.reproducer, 0));
  return publish_record(folder, record, place, error);
}

static bool join(Group *group, const Folder *folder, const Record *record,
                 CrawlfuzzError *error) {
  const Record *smallest = group_smallest(group);
  bool leads = length_of(record) < length_of(smallest);
  const Record *other = leads ? smallest : record;
  bool keeps_other = has_room_for(group, other);
  if ((keeps_other && !publish_other(group, folder, other, error)) ||
      (leads && !publish_record(folder, record, group->place, error)))
    return false;
  if (leads && !keeps_other)
    g_ptr_array_remove_index(group->members, 0);
  if (leads || keeps_other)
    g_ptr_array_insert(group->members, leads ? 0 : -1, record_copy(record));
  return true;
}

static Group *found_group(GPtrArray *groups, const Folder *folder,
                          const Record *record, CrawlfuzzError *error) {
  g_autofree char *place = free_place(folder, &record->finding);
  if (!publish_record(folder, record, place, error))
    return nullptr;
  Group *group = new_group(groups, place);
  g_ptr_array_add(group->members, record_copy(record));
  return group;
}

Group *groups_add(GPtrArray *groups, const Folder *folder, const Record *record,
                  CrawlfuzzError *error) {
  Group *group = nullptr;
  for (guint i = 0; !group && i < groups->len; i++)
    if (same_cause(group_smallest(groups->pdata[i]), record))
      group = groups->pdata[i];
  if (group ? !join(group, folder, record, error)
            : !(group = found_group(groups, folder, record, error)))
    return nullptr;
  group->met = true;
  g_ptr_array_sort(groups, compare_groups);
  return group;
}
