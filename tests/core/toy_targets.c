#include "crawlfuzz.h"

extern const CrawlfuzzTarget toy_target;
const CrawlfuzzTarget *const crawlfuzz_targets[] = {&toy_target, nullptr};
