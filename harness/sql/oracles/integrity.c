// After any writes, every index agrees with its table.

#include "harness/sql/check/report.h"
#include "harness/sql/oracles/oracle.h"

static void inspect(Check *check) {
  const Rows *rows =
      check_rows(check, sql_word(check->arena, "PRAGMA integrity_check"));
  if (!rows || !rows->first)
    return;
  check_passed(check, text_of(""));
  if (rows->count > 1 ||
      !text_equal(rows->first->values[0].bytes, text_of("ok")))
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
