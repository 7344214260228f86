// The targets of the `crawlfuzz` command.

#include "crawlfuzz.h"

const CrawlfuzzTarget *const crawlfuzz_targets[] = {
    NULL,
};
