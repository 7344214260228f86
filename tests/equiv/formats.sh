#!/usr/bin/env bash
# Problems in Polygon's and VeriEQL's JSON: each constraint allows what it
# should, and nothing more.
source "$(dirname "$0")/lib.sh"

polygon='{"schema": [
  {"TableName": "Team", "PKeys": [{"Name": "id", "Type": "int"}], "FKeys": [],
   "Others": [{"Name": "size", "Type": "bigint"}]},
  {"TableName": "t", "PKeys": [],
   "FKeys": [{"FName": "team_id", "PName": "ID", "PTable": "0"}],
   "Others": [{"Name": "a", "Type": "int"}, {"Name": "b", "Type": "int"},
     {"Name": "hue", "Type": "enum,red,it'\''s"}, {"Name": "day", "Type": "date"},
     {"Name": "on", "Type": "bool"}, {"Name": "code", "Type": "char(2)"},
     {"Name": "at", "Type": "time"}, {"Name": "cost", "Type": "decimal(4,1)"}]}]}'
verieql='{"schema": {"T": {"A": "INT", "B": null, "HUE": "ENUM,RED,BLUE",
  "DAY": "DATE"}, "U": {"ID": "INT"}}}'

# problem SCHEMA CONSTRAINTS CONDITION: a database on which the condition holds
# refutes it.
problem() {
  jq -c --argjson constraints "[$2]" --arg query "SELECT 1 WHERE $3" \
    '.constraints = $constraints | .queries = [$query, "SELECT 1 WHERE 0"]' <<<"$1"
}

# bounds SCHEMA CONSTRAINTS ALLOWED FORBIDDEN: each is what follows FROM.
bounds() {
  problem "$1" "$2" "EXISTS (SELECT 1 FROM $3)" >allowed.json
  expect 1 crawlfuzz equiv allowed.json --json "${limits[@]}"
  equal "$(rerun "SELECT EXISTS (SELECT 1 FROM $3)")" 1
  problem "$1" "$2" "EXISTS (SELECT 1 FROM $4)" >forbidden.json
  expect 0 crawlfuzz equiv forbidden.json "${limits[@]}"
  # Without the constraint it would have been found.
  [[ $2 ]] || return 0
  problem "$1" '' "EXISTS (SELECT 1 FROM $4)" >free.json
  expect 1 crawlfuzz equiv free.json "${limits[@]}"
}

test_polygon_types() {
  p() { bounds "$polygon" '' "$@"; }
  p "t WHERE hue = 'it''s'" "t WHERE hue = 'green'"
  p 't WHERE "on" = 0' 't WHERE "on" = 2'
  p "t WHERE day = '2024-02-29'" 't WHERE day IS NOT date(day)'
  p "t WHERE at > '23:58:00'" 't WHERE at IS NOT time(at)'
  p "t WHERE code = 'ab'" "t WHERE code = 'abc'"
  p 't WHERE cost = 999.9' 't WHERE cost IN (1000, 0.25)'
  p 't WHERE team_id IS NULL' 't WHERE team_id NOT IN (SELECT id FROM team) AND team_id'
}

test_polygon_constraints() {
  p() { bounds "$polygon" "$@"; }
  local pairs='t x JOIN t y ON y.rowid = x.rowid + 1'
  p '{"primary": ["t.a", "t.b"]}' "$pairs AND x.a = y.a" 't WHERE b IS NULL'
  p '{"distinct": ["t.a"]}' 't WHERE a IS NULL' "$pairs AND x.a IS y.a"
  p '{"not_null": "T.A"}' 't WHERE b IS NULL' 't WHERE a IS NULL'
  p '{"eq": ["t.a", "team.size"]}' 't, team WHERE a <> size' \
    't WHERE a AND NOT EXISTS (SELECT 1 FROM team WHERE size = a)'
  p '{"gt": ["t.a", 5]}' 't WHERE a IS NULL' 't WHERE a <= 5'
  p '{"lte": ["t.a", "t.b"]}' 't x, t y WHERE x.a > y.b' 't WHERE a > b'
  p '{"neq": ["t.hue", "red"]}' 't WHERE hue NOTNULL' "t WHERE hue = 'red'"
  p '{"lt": ["t.a", "team.size"]}' 't, team WHERE a < size' 't, team WHERE a = size'
  p '{"domain": ["t.day", "2019-01-01", "2019-01-31"]}' \
    "t WHERE day = '2019-01-31'" "t WHERE day = '2019-02-01'"
  p '{"enum": ["t.a", [2, 4, null]]}' 't WHERE a = 4' 't WHERE a = 3'
  p '{"inclusion1": [{"val": ["t.a", 71]}, {"val": ["t.a", 72]}]}' \
    't WHERE a = 5' 't GROUP BY NULL HAVING max(a) < 71'
  p '{"inclusion": [{"from": ["t.a", 7]}, {"to": ["t.a", 9]}]}' \
    't WHERE a = 5' 't GROUP BY NULL HAVING min(a) > 9'
  p '{"inc": ["t.a"]}' "$pairs AND y.a > x.a + 1" "$pairs AND y.a <= x.a"
  p '{"dec": ["t.a"]}, {"consec": ["t.a"]}' "$pairs" "$pairs AND y.a <> x.a - 1"
  p '{"if": [{"col1a": "t.a"}, {"comp1": "equal"}, {"col1b": 1},
             {"col2a": "t.b"}, {"comp2": "gt"}, {"col2b": 0}]}' \
    't WHERE a = 2 AND b = 0' 't WHERE a = 1 AND b = 0'
}

test_verieql_constraints() {
  v() { bounds "$verieql" "$@"; }
  local a='{"value": "T__A"}' b='{"value": "T__B"}' id='{"value": "U__ID"}'
  v '' 't WHERE a = 2147483647' 't WHERE a = 2147483648'
  v "{\"primary\": [$a]}" 't WHERE b IS NULL' 't GROUP BY a HAVING count(*) > 1'
  v "{\"foreign\": [$a, $id]}" 't WHERE a IS NULL' \
    't WHERE NOT EXISTS (SELECT 1 FROM u WHERE id IS a)'
  v "{\"gt\": [$a, 0]}" 't WHERE a = 1' 't WHERE a IS NULL'
  v "{\"lt\": [$a, $b]}" 't' 't x, t y WHERE x.a >= y.b'
  v "{\"between\": [$a, 1, 9]}" 't WHERE a = 9' 't WHERE a = 10 OR a IS NULL'
  v '{"in": [{"value": "T__HUE"}, [{"literal": "RED"}]]}' t "t WHERE hue = 'BLUE'"
  v '{"gte": [{"value": "T__DAY"}, {"date": "2020-01-31"}]}' \
    "t WHERE day = '2020-01-31'" "t WHERE day < '2020-01-31'"
  v "{\"inc\": $a}" 't GROUP BY NULL HAVING count(*) = 3' 't GROUP BY NULL HAVING max(a) - min(a) >= count(*)'
  v "{\"or\": [{\"eq\": [$a, 1]}, {\"not_null\": $b}]}" \
    't WHERE b IS NULL' 't WHERE b IS NULL AND a = 2'
}

test_one_bad_line_does_not_stop_a_batch() {
  {
    printf '\xef\xbb\xbf'
    problem "$polygon" '' 1 | jq -c '.id = "first"'
    echo '{"schema": [}'
    echo
    problem "$polygon" '{"gt": ["t.z", 0]}' 1
    problem "$polygon" '{"join": ["t.a", "team.id"]}' 1
    echo 'nonsense'
    jq -c '.index = 7 | .pair = ["SELECT A FROM T", "SELECT A FROM T"]' <<<"$verieql"
  } | sed 's/$/\r/' | head -c -2 >batch.jsonl
  expect 2 crawlfuzz equiv batch.jsonl --json "${limits[@]}"
  equal "$(jq -r '"\(.id) \(.verdict)"' out | xargs)" "first refuted \
null unsupported null unsupported null unsupported null unsupported 7 not-refuted"
  contains err 'batch.jsonl:2:13: broken JSON'
  contains err 'batch.jsonl:4: constraint 1: no such column: t.z'
  contains err 'unsupported: batch.jsonl:5: constraint 1: the constraint "join"'
  contains err 'batch.jsonl:6:'
  contains err '4 of 6 problems have no answer'
}

test_contradictions() {
  contradicts() {
    problem "$polygon" "$1" 'EXISTS (SELECT 1 FROM t WHERE a)' | jq . >problem.json
    refuses "$2" crawlfuzz equiv problem.json "${limits[@]}"
    contains err 'problem.json:1: '
  }
  contradicts '{"gt": ["t.a", 5]}, {"lt": ["t.a", 6]}' 'on t.a contradict'
  contradicts '{"enum": ["t.a", [1]]}, {"gt": ["t.a", 1]}' 'on t.a contradict'
  contradicts '{"primary": ["t.a", "t.b"]}, {"lt": ["t.a", "t.b"]},
               {"lt": ["t.b", "t.a"]}' 'no row of t'
  contradicts '{"lt": ["t.a", 5]}, {"inclusion1": [{"val": ["t.a", 9]}]}' \
    'constraint 2: found no rows'
}

run_tests
