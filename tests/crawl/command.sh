#!/usr/bin/env bash
# Strategies, statistics and writers.
source "$(dirname "$0")/../lib.sh"

# crawl OPTION...: on a small grammar, with the statements in `out`.
crawl() {
  cat >G.g4 <<'END'
grammar G;
order : 'get' size? item+ | 'pay' ('cash' | 'card') ;
size : 'big' | 'small' ;
item : 'tea' | 'box' item ;
SPACE : ' ' -> skip ;
END
  expect 0 crawlfuzz crawl G.g4 "$@"
}

test_full_gives_every_derivation() {
  crawl --strategy full
  equal "$(sort out | paste -sd ,)" "get big tea,get small tea,get tea,pay card,pay cash"
}

test_the_count_is_that_of_a_full_crawl() {
  local bounds count
  for bounds in "--cycles 2" "--loops 0..3" "--loops 2 --cycles 1" "--depth 1" "--skip size"; do
    read -ra bounds <<<"$bounds"
    crawl --count "${bounds[@]}"
    count=$(<out)
    crawl --strategy full "${bounds[@]}"
    equal "$(sort -u out | wc -l)" "$count"
  done
  crawl --count --loops 1..2 --cycles 1
  equal "$(<out)" $((3 * (2 + 2 * 2) + 2))
}

test_a_seed_fixes_a_random_crawl() {
  crawl --seed 1 --limit 50 && mv out first
  equal "$(wc -l <first)" 50
  crawl --seed 1 --limit 50 && cmp out first
  crawl --seed 2 --limit 50
  if cmp -s out first; then fail "the seed changed nothing"; fi
}

test_unique_ends_when_the_texts_run_out() {
  crawl --rule size --unique --limit 10
  equal "$(sort out | xargs)" "big small"
  contains err "were repeats"
}

test_coverage_uses_everything_in_few_statements() {
  crawl --strategy coverage --stats
  (($(wc -l <out) <= 6))
  equal "$(grep -c 'Coverage: 100.00%' err)" 3
  equal "$(tr ' ' '\n' <out | sort -u | wc -l)" 8
}

test_statistics_name_what_is_unused_or_skipped() {
  crawl --strategy full --skip "size,'card'" --stats --out list.txt
  equal "$(paste -sd , list.txt)" "get tea,pay cash"
  equal "$(head -n 7 out | xargs)" "Total Statements: 2 Literal Element Coverage: \
- Total: 5 - Used: 4 - Unused: 1 - Frequent: 0 - Coverage: 80.00%"
  equal "$(grep -A 1 '^Unused Literal' out | tail -n 1)" " - 'box'"
  equal "$(grep -A 1 '^Unreachable (Skipped) Rules' out | tail -n 1)" " - size"
  crawl --rule size --limit 1000 --stats --json --out list.txt
  contains out '"total": 2, "used": 2, "unused": 0, "frequent": 2'
}

test_one_run_feeds_several_writers() {
  crawl --rule size --strategy full --prefix '"' --suffix $'\t;' \
    --out - --out a.jsonl --out sqllogictest:a.txt
  equal "$(<out)" $'"big\t;\n"small\t;'
  equal "$(head -n 1 a.jsonl)" '"\"big\u0009;"'
  equal "$(<a.txt)" $'statement ok\n"big\t;\n\nstatement ok\n"small\t;'
}

test_a_closed_pipe_ends_quietly() {
  crawlfuzz crawl json --limit 1000000000 2>err | head -n 1 >out
  [[ -s out && ! -s err ]]
}

test_mistakes_are_refused() {
  crawl
  refuses "no strategy 'all'" crawlfuzz crawl G.g4 --strategy all
  refuses "no format 'xml'" crawlfuzz crawl G.g4 --format xml
  refuses "--loops takes" crawlfuzz crawl G.g4 --loops 3..1
  refuses sise crawlfuzz crawl G.g4 --skip sise
  refuses "cannot write" crawlfuzz crawl G.g4 --out /dev/full
  refuses "needs --validate" crawlfuzz crawl G.g4 --rejected bad.sql
  refuses "--validate takes" crawlfuzz crawl G.g4 --validate oracle --out a.sql
  [[ ! -e a.sql ]]
}

run_tests
