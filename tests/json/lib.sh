# shellcheck shell=bash
# What the tests of the json target share.
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

# Other versions disagree in other ways.
needs_debian_12_parsers() {
  crawlfuzz check --target json --json - <<<'[]' >subject || true
  [[ $(jq -r .subject subject) == 'simdjson 3.0.1, rapidjson 1.1.0, jansson 2.14, json-c 0.16, cjson 1.7.15, yajl 2.1.0, sqlite 3.40.1'* ]] ||
    skip "not the parsers of Debian 12"
}

# Prints the known disagreements: document|parsers|what they do.
disagreements() {
  grep -v '^#' "$root/tests/json/disagreements.txt"
}
