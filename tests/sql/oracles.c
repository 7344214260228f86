// Each oracle catches a fault that is planted through the engine table, and is
// silent without it.

#include "harness/sql/subject.h"
#include "mutators/mutator.h"
#include "tests/sql/fixture.h"

const CrawlfuzzTarget *const crawlfuzz_targets[] = {&crawlfuzz_sql_target,
                                                    nullptr};

// The faulty SQLite reads `written` as `read`, until it has seen `cure`.
typedef struct {
  const char *oracle, *statements;
  const char *written, *read, *cure;
} Fault;

#define TABLES                                                                 \
  "CREATE TABLE t(a INT UNIQUE, b); CREATE INDEX i ON t(b);"                   \
  "CREATE TABLE u(a INT, c); INSERT INTO u VALUES (1, 7), (5, 8);"             \
  "INSERT INTO t VALUES (1, 0), (2, 0), (3, NULL);"
#define FILTER "SELECT a FROM t WHERE a >= 2", "WHERE a >= 2", "WHERE a > 2"

static const Fault FAULTS[] = {
    {"integrity", "PRAGMA user_version = 1", "PRAGMA user_version = 1",
     "CREATE TABLE n AS SELECT 1", nullptr},
    {"optimizations", FILTER, "mask"},
    {"one-optimization", FILTER, "mask"},
    {"indexes", FILTER, "DROP INDEX"},
    {"settings", FILTER, "automatic_index = OFF"},
    {"twin", FILTER, "CREATE TEMP TABLE t"},
    {"statistics", FILTER, "ANALYZE"},
    {"reload", FILTER, "ROLLBACK TO reload"},
    {"reopen", FILTER, "connection"},
    {"full-text",
     "CREATE VIRTUAL TABLE f USING fts5(w); INSERT INTO f VALUES ('x'); SELECT "
     "w FROM f WHERE w MATCH 'x'",
     "MATCH 'x'", "MATCH 'y'", "'rebuild'"},
    {"new-index", FILTER, "CREATE INDEX tailored"},
    {"opaque", FILTER, nullptr},
    {"naive", FILTER, nullptr},
    {"opaque-part", FILTER, nullptr},
    {"norec", FILTER, nullptr},
    {"tlp", FILTER, nullptr},
    {"tlp", "SELECT DISTINCT a FROM t WHERE a >= 2", "WHERE a >= 2",
     "WHERE a > 2", nullptr},
    {"tlp", "SELECT a FROM t WHERE a >= 2 GROUP BY a", "WHERE a >= 2",
     "WHERE a > 2", nullptr},
    {"tlp", "SELECT sum(a) FROM t WHERE a >= 2", "WHERE a >= 2", "WHERE a > 2",
     nullptr},
    {"tlp", "SELECT b FROM t GROUP BY b HAVING count(*) >= 2",
     "HAVING count(*) >=", "HAVING count(*) >", nullptr},
    {"pivot", "SELECT a FROM t WHERE a >= 2", "WHERE (a >= 2)", "WHERE (a > 2)",
     nullptr},
    {"algebra", FILTER, nullptr},
    {"fold", "SELECT a FROM t WHERE a = 1 + 1", "= 1 + 1", "= 3", nullptr},
    {"distinct", "SELECT DISTINCT b FROM t", "DISTINCT", "", nullptr},
    {"order", "SELECT a FROM t ORDER BY a DESC", "BY a DESC LIMIT",
     "BY a LIMIT", nullptr},
    {"subquery", "SELECT a FROM t WHERE a >= 2", "t WHERE a >= 2",
     "t WHERE a > 2", "FROM (SELECT"},
    {"materialize", "SELECT * FROM (SELECT a FROM t) AS s WHERE a = '2'",
     "(SELECT a FROM t) AS s WHERE", "(SELECT +a AS a FROM t) WHERE", nullptr},
    {"using", "SELECT b, c FROM t JOIN u USING (a)", "USING (a)", "ON 1",
     nullptr},
    {"commutation", "SELECT b, c FROM t LEFT JOIN u ON t.a = u.a", "LEFT", "",
     nullptr},
    {"outer-join", "SELECT b, c FROM t LEFT JOIN u ON t.a = u.a",
     "LEFT JOIN u ON t", "JOIN u ON t", nullptr},
    {"window", "SELECT max(a) OVER (ORDER BY a DESC ROWS 1 PRECEDING) FROM t",
     "1 PRECEDING", "2 PRECEDING", nullptr},
    {"dqe", "DELETE FROM t WHERE a >= 2", "t WHERE a >= 2", "t WHERE a > 2",
     nullptr},
    {"dqe", "UPDATE t SET b = a + 1", "b = a + 1", "b = a", nullptr},
    {"upsert",
     "INSERT INTO t VALUES (1, 9) ON CONFLICT (a) DO UPDATE SET b = excluded.b",
     "excluded.b", "excluded.a", nullptr},
    {"trigger",
     "CREATE TRIGGER r AFTER UPDATE ON t BEGIN INSERT INTO u VALUES (new.b, "
     "0); END;"
     "UPDATE t SET b = 4 WHERE a = 1",
     "(+(SELECT b FROM new_row))", "0", nullptr},
};

static struct {
  const Fault *fault;
  bool is_cured;
  Engine real;
} plant;

// Only a lie in the schema makes a sound library fail its integrity check.
static int damage(sqlite3 *connection) {
  return sqlite3_exec(
      connection,
      "PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = "
      "'CREATE INDEX i ON t(a)' WHERE name = 'i'; PRAGMA writable_schema = "
      "RESET",
      nullptr, nullptr, nullptr);
}

static int faulty_prepare(sqlite3 *connection, const char *sql, int,
                          sqlite3_stmt **statement, const char **) {
  const Fault *fault = plant.fault;
  if (fault->cure && strstr(sql, fault->cure))
    plant.is_cured = true;
  if (strstr(sql, "ROLLBACK TO crawlfuzz"))
    plant.is_cured = false;
  g_autoptr(GString) read = g_string_new(sql);
  bool strikes = !plant.is_cured && !g_str_has_prefix(sql, "EXPLAIN") &&
                 g_string_replace(read, fault->written, fault->read, 0);
  if (strikes && g_str_equal(fault->oracle, "integrity"))
    damage(connection);
  return plant.real.prepare_v2(connection, read->str, -1, statement, nullptr);
}

static int faulty_open(const char *name, sqlite3 **connection, int flags,
                       const char *vfs) {
  plant.is_cured = false;
  return plant.real.open_v2(name, connection, flags, vfs);
}

static int faulty_backup(sqlite3_backup *backup, int pages) {
  plant.is_cured = !g_strcmp0(plant.fault->cure, "connection");
  return plant.real.backup_step(backup, pages);
}

static int faulty_control(int operation, ...) {
  va_list arguments;
  va_start(arguments, operation);
  sqlite3 *connection = va_arg(arguments, sqlite3 *);
  unsigned mask = va_arg(arguments, unsigned);
  va_end(arguments);
  plant.is_cured = mask && !g_strcmp0(plant.fault->cure, "mask");
  return plant.real.test_control(operation, connection, mask);
}

static void assert_catches(Session *session, const Fault *fault) {
  Engine *engine = ((Subject *)session->self)->engines;
  g_autofree char *script = g_strconcat(TABLES, fault->statements, nullptr);
  const Outcome *outcome = check_text(session, fault->oracle, script);
  if (outcome->finding_count || !outcome->checks)
    fail_msg("%s is not content with: %s", fault->oracle, fault->statements);

  plant.fault = fault;
  plant.real = *engine;
  engine->prepare_v2 = faulty_prepare;
  engine->open_v2 = faulty_open;
  engine->backup_step = faulty_backup;
  engine->test_control = faulty_control;
  outcome = check_text(session, fault->oracle, script);
  *engine = plant.real;
  if (outcome->finding_count != 1)
    fail_msg("%s misses the fault in: %s", fault->oracle, fault->statements);
  assert_string_equal(outcome->findings->oracle, fault->oracle);
}

static void each_oracle_catches_its_fault(void **) {
  Session *session = open_sqlite(nullptr, nullptr);
  // That one needs a second library, which check.sh gives it.
  uint64_t tested = (uint64_t)1 << session_find_oracle(session, "libraries");
  for (const Fault *fault = FAULTS; fault < FAULTS + G_N_ELEMENTS(FAULTS);
       fault++) {
    assert_catches(session, fault);
    tested |= (uint64_t)1 << session_find_oracle(session, fault->oracle);
  }
  assert_int_equal(tested, ((uint64_t)1 << session->oracle_count) - 1);
  session_close(session);
}

// The blueprint wipes a table only in a refill, so such a finding comes from a
// pair that had passed on the first rows.
static void a_fault_shows_on_the_rows_of_a_refill(void **) {
  Session *session = open_sqlite(nullptr, "delete");
  Engine *engine = ((Subject *)session->self)->engines;
  plant.fault = &(Fault){"optimizations", nullptr, " < ", " <= ", "mask"};
  plant.real = *engine;
  engine->prepare_v2 = faulty_prepare;
  engine->test_control = faulty_control;
  Mutator *mutator = mutator_new(session->grammar);
  size_t after_refill = 0;
  for (uint64_t seed = 0; seed < 30; seed++) {
    const Outcome *outcome =
        run_job(session, &(Job){.data = mutator_fresh(mutator, SIZE_MAX, seed),
                                .oracle = "optimizations"});
    for (size_t i = 0; i < outcome->finding_count; i++)
      after_refill +=
          strstr(outcome->findings[i].input.data, "DELETE") != nullptr;
  }
  assert_in_range(after_refill, 3, SIZE_MAX);
  mutator_free(mutator);
  session_close(session);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_oracle_catches_its_fault),
      cmocka_unit_test(a_fault_shows_on_the_rows_of_a_refill)};
  return cmocka_run_group_tests(tests, nullptr, nullptr);
}
