// The targets of the `crawlfuzz` command.

#include "harness/sql/target.h"

extern const CrawlfuzzTarget crawlfuzz_json_target, crawlfuzz_ipasir_target;

const CrawlfuzzTarget *const crawlfuzz_targets[] = {
    &crawlfuzz_sql_target,
    &crawlfuzz_json_target,
    &crawlfuzz_ipasir_target,
    nullptr,
};
