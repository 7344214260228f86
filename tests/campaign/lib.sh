# shellcheck shell=bash
# What the tests of campaigns share. The toy target (tests/core/toy.c) fails on
# demand, and is much quicker than SQLite.
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
PATH=$build/tests:$PATH

# toy_grammar WORD...: writes Toy.g4, in which the words are rare lines.
toy_grammar() {
  local word rare=
  for word; do rare+=" | {0.05}? '$word'"; done
  cat >Toy.g4 <<EOF
grammar Toy; options { frame = line; }
line : 'pass' | {4}? 'say' W W $rare;
W : [a-h];
S : [ \\n]+ -> skip;
EOF
}

# statistic CAMPAIGN NAME
statistic() {
  jq -r ".$2" "$1/stats.json"
}

# reproducers CAMPAIGN: those of the toy's findings, sorted, a word each.
reproducers() {
  local file
  for file in "$1"/findings/*/repro.toy; do paste -sd+ "$file"; done | sort | xargs
}

# eventually COMMAND...: waits until it succeeds.
eventually() {
  local try
  for ((try = 0; try < 3000; try++)); do
    "$@" && return
    sleep 0.02
  done
  fail "never true: $*"
}

has_findings() {
  compgen -G "$1/findings/*/finding.pb" >/dev/null
}
