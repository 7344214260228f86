#!/usr/bin/env bash
# crawlfuzz inside another project's build.
source "$(dirname "$0")/../lib.sh"
source "$root/tests/project/user.sh"

test_fetch_content_builds_a_target_without_sqlite() {
  user_project_works -DCRAWLFUZZ_SOURCE="$root"
  lacks build.ninja sqlite3.c
}

run_tests
