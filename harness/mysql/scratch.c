#include "harness/mysql/scratch.h"

static MysqlAnswer run(MysqlScratch *scratch, const char *statement) {
  return mysql_client_run(scratch->client, text_of(statement));
}

static MysqlAnswer run_on_name(MysqlScratch *scratch, const char *verb) {
  g_autofree char *statement = g_strdup_printf("%s %s", verb, scratch->name);
  return run(scratch, statement);
}

static bool survey_server(MysqlScratch *scratch, CrawlfuzzError *error) {
  MysqlAnswer answer =
      run(scratch, "SELECT schema_name FROM information_schema.schemata");
  if (answer.error || !*answer.types)
    return crawlfuzz_fail(error, "cannot list MySQL's databases: %s",
                          answer.message);
  for (size_t i = 0; i < answer.value_count; i++)
    mysql_reach_add_database(scratch->reach, answer.values[i].data);
  // Not every server has this table, nor may every user read it.
  answer =
      run(scratch,
          "SELECT udf_name FROM performance_schema.user_defined_functions");
  for (size_t i = 0; i < answer.value_count; i++)
    mysql_reach_add_function(scratch->reach, answer.values[i].data);
  return true;
}

static bool create_database(MysqlScratch *scratch, CrawlfuzzError *error) {
  g_snprintf(scratch->name, sizeof scratch->name, "crawlfuzz_%08x%08x",
             g_random_int(), g_random_int());
  MysqlAnswer answer = run_on_name(scratch, "CREATE DATABASE");
  if (!answer.error)
    answer = run_on_name(scratch, "USE");
  return !answer.error ||
         crawlfuzz_fail(error, "cannot make a scratch database: %s",
                        answer.message);
}

static void disconnect(MysqlScratch *scratch) {
  mysql_client_close(scratch->client);
  mysql_reach_free(scratch->reach);
}

bool mysql_scratch_open(MysqlScratch *scratch, const char *address,
                        CrawlfuzzError *error) {
  scratch->client = mysql_client_open(address, error);
  if (!scratch->client)
    return false;
  scratch->reach = mysql_reach_new();
  run(scratch, "SET NAMES utf8mb4");
  run(scratch, "SET SESSION max_execution_time = 10000"); // milliseconds
  if (survey_server(scratch, error) && create_database(scratch, error))
    return true;
  disconnect(scratch);
  return false;
}

void mysql_scratch_close(MysqlScratch *scratch) {
  run_on_name(scratch, "DROP DATABASE");
  disconnect(scratch);
}
