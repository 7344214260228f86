#include "harness/cli/campaign/report.h"
#include "grammar/text.h"
#include "harness/cli/campaign/groups.h"
#include "harness/cli/campaign/page.h"
#include "harness/cli/campaign/stats.h"
#include "harness/cli/show.h"
#include "harness/core/files.h"

static json_t *group_data(const json_t *stats, const Group *group) {
  g_autofree char *file = g_build_filename(group->place, RECORD_FILE, nullptr);
  g_autofree char *quoted = g_shell_quote(file);
  g_autofree char *command = g_strconcat("crawlfuzz replay ", quoted, nullptr);
  json_t *others = json_array();
  for (guint i = 1; i < group->members->len; i++) {
    const Record *member = group->members->pdata[i];
    json_array_append_new(others, show_text_json(member->finding.reproducer));
  }
  json_t *data = json_pack("{so so so}", "id", show_string_json(group->id),
                           "folder", show_string_json(group->place), "command",
                           show_string_json(command));
  json_object_update_new(data, show_record_json(group_smallest(group)));
  json_object_update(
      data, json_object_get(json_object_get(stats, "groups"), group->id));
  json_object_set_new(data, "others", others);
  return data;
}

json_t *report_data(json_t *stats, const GPtrArray *groups) {
  json_t *findings = json_array();
  for (guint i = 0; i < groups->len; i++)
    json_array_append_new(findings, group_data(stats, groups->pdata[i]));
  return json_pack("{sO so}", "stats", stats, "findings", findings);
}

bool report_write(const Folder *folder, json_t *stats, const GPtrArray *groups,
                  CrawlfuzzError *error) {
  json_auto_t *data = report_data(stats, groups);
  g_autoptr(GString) page = page_render(data);
  return stats_save(data, folder->report_data, error) &&
         files_write(folder->report, text_in(page), error);
}
