// After any writes, every index agrees with its table.

#include "harness/sql/check/report.h"
#include "harness/sql/oracles/oracle.h"

// Its user keeps such a full-text index in step with its content, or does not.
static bool has_external_content(Check *check) {
  const Rows *rows =
      check_rows(check, sql_word(check->arena,
                                 "SELECT 1 FROM sqlite_master WHERE sql LIKE "
                                 "'CREATE VIRTUAL %content%=%' UNION ALL "
                                 "SELECT 1 FROM sqlite_temp_master WHERE sql "
                                 "LIKE 'CREATE VIRTUAL %content%=%'"));
  return rows && rows->count;
}

static void inspect(Check *check) {
  const Rows *rows =
      check_rows(check, sql_word(check->arena, "PRAGMA integrity_check"));
  if (!rows || !rows->first)
    return;
  check_passed(check, text_of(""));
  if (!text_equal(rows->first->values[0].bytes, text_of("ok")) &&
      !has_external_content(check))
    report_mismatch(
        check, &(Pair){.left = sql_word(check->arena,
                                        "SELECT * FROM pragma_integrity_check"),
                       .right = sql_word(check->arena, "SELECT 'ok'")});
}

const Oracle oracle_integrity = {
    .about = {"integrity", "integrity_check passes after any writes"},
    .odds = 100,
    .inspect = inspect,
};
