// The targets of the `crawlfuzz` command.

#include "crawlfuzz.h"

extern const CrawlfuzzTarget crawlfuzz_json_target;

const CrawlfuzzTarget *const crawlfuzz_targets[] = {
    &crawlfuzz_json_target,
    NULL,
};
