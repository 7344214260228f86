# shellcheck shell=bash
# What the tests of equiv, disambiguate and witness share.
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

# A number of tries, not the clock, ends each search.
limits=(--time 600 --runs 3000 --no-solver)

shop='
CREATE TABLE customer(id INTEGER PRIMARY KEY, name TEXT, born DATE, score INT);
CREATE TABLE sale(
  id INT PRIMARY KEY,
  customer INT REFERENCES customer,
  amount INT NOT NULL CHECK (amount > 0),
  price DECIMAL(6,2),
  state TEXT CHECK (state IN ('"'open', 'paid'"')));'

# ask STATUS COMMAND QUERY...: over the shop, or schema.sql if there is one.
ask() {
  [[ -f schema.sql ]] || echo "$shop" >schema.sql
  printf '%s;\n' "${@:3}" >queries.sql
  # shellcheck disable=SC2086 # the command may have options
  expect "$1" crawlfuzz $2 schema.sql queries.sql --json "${limits[@]}"
}

# holds FILTER: the answer in `out` satisfies it.
holds() {
  [[ $(jq "$1" out) == true ]] || fail "not $1:"$'\n'"$(<out)"
}

# rerun QUERY: its rows on the answer's database, by the stock sqlite3 shell.
rerun() {
  sqlite3 -bail -quote :memory: \
    "PRAGMA foreign_keys = ON; $(jq -r .sql out) $1"
}

# differ ROWS QUERY QUERY: they are refuted, truly, with that many rows.
differ() {
  ask 1 equiv "$2" "$3"
  holds ".verdict == \"refuted\" and .rows == $1"
  local first second
  first=$(rerun "$2") second=$(rerun "$3")
  [[ $first != "$second" ]] || fail "both give '$first':"$'\n'"$(<out)"
}

# agree QUERY QUERY
agree() {
  ask 0 equiv "$1" "$2"
  holds '.verdict == "not-refuted" and .databases > 100'
}
