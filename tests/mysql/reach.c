#include "harness/mysql/reach.h"

#include <glib.h>
#include <setjmp.h>

#include <cmocka.h>

static int set_up(void **state) {
  *state = mysql_reach_new();
  mysql_reach_add_database(*state, "shop");
  mysql_reach_add_database(*state, "odd`name+");
  mysql_reach_add_function(*state, "rotate_keys");
  return 0;
}

static int tear_down(void **state) {
  mysql_reach_free(*state);
  return 0;
}

static void expect_all(const MysqlReach *reach, const char *const *statements,
                       bool reaches_out) {
  for (; *statements; statements++)
    if (mysql_reaches_out(reach, text_of(*statements)) != reaches_out)
      fail_msg("wrong about %s", *statements);
}

static void work_on_own_tables_stays_in(void **state) {
  const char *const statements[] = {"SELECT a1.n FROM shop AS a1",
                                    " ( select 1 ) union (select 2)",
                                    "CREATE TEMPORARY TABLE t (a INT)",
                                    "CREATE OR REPLACE ALGORITHM = MERGE SQL "
                                    "SECURITY INVOKER VIEW v AS TABLE t",
                                    "ALTER TABLE t ADD b INT /* plain */",
                                    "DROP TABLES t, u",
                                    "INSERT INTO t VALUES ('é')",
                                    nullptr};
  expect_all(*state, statements, false);
}

static void other_kinds_of_statement_reach_out(void **state) {
  const char *const statements[] = {
      "DROP DATABASE shop",
      "DROP TABLESPACE s",
      "CREATE USER u",
      "RENAME USER u TO v",
      "SET GLOBAL max_connections = 10",
      "USE shop",
      "CALL p()",
      "CREATE TRIGGER r AFTER INSERT ON t FOR EACH ROW SET @a = 1",
      "/* SELECT */ SHUTDOWN",
      "",
      nullptr};
  expect_all(*state, statements, true);
}

static void other_databases_are_seen_however_written(void **state) {
  const char *const statements[] = {"DROP TABLE shop.t",
                                    "DROP TABLE `SHOP`.t",
                                    "DROP TABLE \"shop\"\n . t",
                                    "DROP TABLE shop/* */.t",
                                    "DROP TABLE shop -- \n.t",
                                    "DROP TABLE `odd``name+`.t",
                                    "ALTER TABLE t RENAME TO shop.t",
                                    nullptr};
  expect_all(*state, statements, true);
}

static void files_plugins_and_hidden_text_reach_out(void **state) {
  const char *const statements[] = {"SELECT 1 INTO outfile 'f'",
                                    "SELECT LOAD_FILE('f')",
                                    "CREATE TABLE t (a INT) DATA DIRECTORY 'd'",
                                    "SELECT rotate_keys()",
                                    "SELECT 1 /*!80000 , 2 */",
                                    "SELECT '\xff'",
                                    nullptr};
  expect_all(*state, statements, true);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(work_on_own_tables_stays_in),
      cmocka_unit_test(other_kinds_of_statement_reach_out),
      cmocka_unit_test(other_databases_are_seen_however_written),
      cmocka_unit_test(files_plugins_and_hidden_text_reach_out),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
