// The analysis skips a query when the data makes its hazard real, and checks
// the same query when it does not.

#include "tests/sql/fixture.h"

const CrawlfuzzTarget *const crawlfuzz_targets[] = {&crawlfuzz_sql_target,
                                                    nullptr};

typedef struct {
  const char *query;
  const char *open, *fixed; // rows of t(k, v, n COLLATE NOCASE)
  const char *reason;
} Case;

#define TIED "(1, 'x', 0), (1, 'y', 0)"
#define APART "(1, 'x', 0), (2, 'y', 0)"
#define ALIKE "(1, 0, 'a'), (1.0, 1, 'A')"
#define SAME "(1, 0, 'a'), (1, 1, 'a')"

static const Case CASES[] = {
    {"SELECT v FROM t ORDER BY k LIMIT 1", TIED, APART, "LIMIT"},
    {"SELECT k FROM t LIMIT 2", APART ", (3, 0, 0)", APART, "LIMIT"},
    {"SELECT v AS w FROM t UNION ALL SELECT k FROM t ORDER BY w COLLATE NOCASE "
     "LIMIT 1",
     "(5, 'a', 0), (5, 'A', 0)", APART, "LIMIT"},
    {"SELECT (SELECT v FROM t AS i WHERE i.k = o.k) FROM t AS o", TIED, APART,
     "first row"},
    {"SELECT 1 FROM t AS a LEFT JOIN t AS b ON 'z' = (SELECT v FROM t WHERE k "
     "= b.k)",
     TIED, APART, "first row"},
    {"WITH c AS (SELECT * FROM t) SELECT (SELECT v FROM c ORDER BY k)", TIED,
     APART, "first row"},
    {"SELECT v, count(*) FROM t GROUP BY k", TIED, APART, "any one row"},
    {"SELECT k FROM t GROUP BY 1 HAVING v > 'x'", TIED, APART, "any one row"},
    {"SELECT v, max(k) FROM t", TIED, APART, "any one row"},
    {"SELECT k - k, max(v) FROM t GROUP BY 1", ALIKE, SAME, "any one row"},
    {"SELECT k / 2 FROM t GROUP BY k", ALIKE, SAME, "any one row"},
    {"SELECT one, count(*) FROM (SELECT 1 AS one FROM t WHERE k = 2)", TIED,
     APART, "no rows"},
    {"SELECT typeof(k) FROM (SELECT DISTINCT k FROM t)", ALIKE, SAME,
     "equal but not"},
    {"SELECT hex(n) FROM (SELECT n FROM t UNION SELECT n FROM t)", ALIKE, SAME,
     "equal but not"},
    {"SELECT atan2(k, -1) FROM (SELECT DISTINCT k FROM t)",
     "(0.0, 0, 0), (-0.0, 0, 0)", SAME, "equal but not"},
    {"SELECT max(n) FROM t", ALIKE, SAME, "equal but not"},
    {"SELECT sum(DISTINCT k) FROM t", ALIKE, SAME, "equal but not"},
    {"SELECT total(k) FROM t", "(0.1, 0, 0), (0.2, 0, 0), (0.3, 0, 0)",
     "(0.5, 0, 0), (2, 0, 0)", "rounds"},
    {"SELECT group_concat(v) FROM t GROUP BY k", TIED, APART,
     "order of its rows"},
    {"SELECT lag(v) OVER (ORDER BY k) FROM t", TIED, APART, "rows that tie"},
    {"SELECT count(*) OVER w, v FROM t WINDOW w AS (ORDER BY k ROWS 1 "
     "PRECEDING)",
     TIED, APART, "rows that tie"},
    {"SELECT sum(k) OVER (ORDER BY v ROWS CURRENT ROW) FROM t", ALIKE, SAME,
     "sliding sum"},
    {"SELECT * FROM (SELECT CAST(k AS INT) FROM t UNION ALL SELECT +v FROM t)",
     "(1, '1', 0)", "(1, 1, 0)", "affinity"},
    {"SELECT * FROM (SELECT k FROM t UNION ALL SELECT n FROM t)", APART,
     nullptr, "collation"},
    {"SELECT 1 FROM (SELECT CAST(k AS INT) AS x FROM t UNION ALL SELECT 1) "
     "WHERE x = '1'",
     APART, nullptr, "compares a column"},
    {"SELECT (SELECT max(o.k)) FROM t AS o", APART, nullptr, "outer query"},
    {"SELECT json_array(j) FROM (SELECT json(k) AS j FROM t)", APART, nullptr,
     "JSON"},
    {"SELECT k FROM t WHERE random()", APART, nullptr, "another value"},
    {"SELECT changes()", APART, nullptr, "another value"},
    {"SELECT date(v) FROM t", "(1, 'now', 0)", "(1, '2000-01-01', 0)", "clock"},
    {"SELECT name FROM sqlite_master", APART, nullptr, "reads a"},
    {"PRAGMA writable_schema = ON; SELECT k FROM t", APART, nullptr,
     "writable"},
};

static const Outcome *check_on(Session *session, const Case *test,
                               const char *rows) {
  g_autofree char *script = g_strdup_printf(
      "CREATE TABLE t(k, v, n COLLATE NOCASE); INSERT INTO t VALUES %s; %s",
      rows, test->query);
  return check_text(session, nullptr, script);
}

static void skips_only_real_hazards(void **) {
  Session *session = open_sqlite(nullptr, nullptr);
  for (const Case *test = CASES; test < CASES + G_N_ELEMENTS(CASES); test++) {
    const Outcome *outcome = check_on(session, test, test->open);
    if (outcome->counts.skipped != 1 ||
        !strstr(outcome->notes->reason, test->reason))
      fail_msg("%s: %s", test->query,
               outcome->note_count ? outcome->notes->reason : "checked");
    if (!test->fixed)
      continue;
    outcome = check_on(session, test, test->fixed);
    if (outcome->note_count || outcome->finding_count)
      fail_msg("%s: %s", test->query,
               outcome->note_count ? outcome->notes->reason : "a finding");
  }
  session_close(session);
}

// Each of these once broke an oracle's rewrite, or could.
static void raises_no_alarm_on_odd_scripts(void **) {
  static const char *const scripts[] = {
      "CREATE TABLE t('x'); INSERT INTO t VALUES (1); UPDATE t SET 'x' = 2; "
      "SELECT * FROM t",
      "CREATE TABLE t(a); INSERT INTO t VALUES (1); PRAGMA short_column_names "
      "= OFF;"
      "PRAGMA full_column_names = ON; SELECT \"a\" FROM t",
      "CREATE TABLE c(a); INSERT INTO c VALUES ('x');"
      "CREATE VIRTUAL TABLE f USING fts4(content=c); SELECT * FROM f",
      "CREATE TABLE t(x); CREATE TABLE u(y); CREATE TEMP TABLE u(y);"
      "CREATE TRIGGER r AFTER INSERT ON t BEGIN DELETE FROM u; END;"
      "INSERT INTO temp.u VALUES (1); INSERT INTO t VALUES (3)",
      "CREATE TABLE t(a, b); CREATE INDEX i ON t(a, b); INSERT INTO t VALUES "
      "(1, 9), (1.0, 2);"
      "SELECT DISTINCT a FROM t",
      "CREATE TABLE t(k UNIQUE, v); INSERT INTO t VALUES (2, 'x'), (1, 'y');"
      "UPDATE OR REPLACE t SET k = 9 WHERE k > 0",
      "CREATE TABLE t(k INTEGER PRIMARY KEY); INSERT INTO t VALUES "
      "(9223372036854775807);"
      "INSERT INTO t SELECT NULL WHERE 1",
      "CREATE TABLE t(k INTEGER PRIMARY KEY, r TEXT COLLATE RTRIM); INSERT "
      "INTO t VALUES (1, '1 ');"
      "SELECT * FROM t WHERE CAST(k AS TEXT) = r",
      "CREATE TABLE t(a, b DEFAULT (random())); INSERT INTO t(a) SELECT 1 "
      "WHERE 1",
      "CREATE TABLE t(a); INSERT INTO t VALUES (NULL);"
      "SELECT 1 IN (SELECT 1 FROM (SELECT t.a) NATURAL JOIN t) FROM t, t AS x",
      "SELECT * FROM (SELECT NULL) NATURAL JOIN (SELECT NULL)",
      "SELECT -9223372036854775808, 2 IS TRUE, 1 IN ((SELECT 2 WHERE 0)) ORDER "
      "BY 1",
  };
  Session *session = open_sqlite("3.54.1", nullptr);
  for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
    const Outcome *outcome = check_text(session, nullptr, scripts[i]);
    assert_int_equal(outcome->counts.statements, outcome->counts.statements_ok);
    if (outcome->finding_count)
      fail_msg("%s", outcome->findings->reproducer.data);
  }
  session_close(session);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(skips_only_real_hazards),
      cmocka_unit_test(raises_no_alarm_on_odd_scripts)};
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
