#!/usr/bin/env bash
# Campaigns that are interrupted, killed, doubled, or run out of disk.
source "$(dirname "$0")/lib.sh"

fuzz=(toy fuzz --grammar Toy.g4 --out c --jobs 2)

# Every process of a campaign works in the test's own folder.
nothing_is_left() {
  local process
  for process in /proc/[0-9]*; do
    [[ $process/cwd -ef . && $(readlink "$process/exe") == "$build"/* ]] && return 1
  done
  return 0
}

# Each finding is whole, and none that was there before has gone.
findings_are_intact() {
  local finding
  for finding in c/findings/*/; do
    [[ -d $finding ]] || continue
    [[ -s $finding/repro.toy && -s $finding/input.path ]] || fail "$finding is not whole"
    expect 0 toy print "$finding/finding.pb"
    echo "$finding"
  done >now
  touch seen
  equal "$(comm -13 now seen)" ''
  mv now seen
}

test_ctrl_c_ends_it_and_a_second_campaign_is_refused() {
  toy_grammar wrong segv
  set -m # or else a background job would ignore SIGINT
  "${fuzz[@]}" >log 2>&1 &
  local campaign=$! status=0
  eventually has_findings c
  refuses "$PWD/c is in use by another campaign (process $campaign)" "${fuzz[@]}"
  kill -INT -- -$campaign
  wait $campaign || status=$?
  equal $status 1
  contains log Report:
  eventually nothing_is_left
}

is_gone() {
  [[ ! -e /proc/$1 ]]
}

worker_of() {
  local child
  for child in $(<"/proc/$1/task/$1/children"); do
    [[ $(readlink "/proc/$child/exe") == *_libfuzzer ]] && echo "$child" && return
  done
  return 1
}

has_run() {
  [[ -f c/stats.json ]] && (($(statistic c runs) > 100))
}

# As it is when libFuzzer's crash handler waits for a lock of malloc.
test_a_stuck_worker_is_replaced() {
  toy_grammar wrong
  "${fuzz[@]}" --jobs 1 --timeout 1 >log 2>&1 &
  local campaign=$! worker
  eventually has_run
  worker=$(worker_of $campaign)
  kill -STOP "$worker"
  eventually is_gone "$worker"
  eventually worker_of $campaign >/dev/null
  kill -INT $campaign
  wait $campaign || true
}

test_kill_9_loses_nothing() {
  toy_grammar wrong segv assert
  local round campaign children
  RANDOM=1
  for ((round = 0; round < 50; round++)); do
    "${fuzz[@]}" >log 2>&1 &
    campaign=$!
    sleep "0.$((RANDOM % 20 / 10))$((RANDOM % 10))"
    read -ra children <"/proc/$campaign/task/$campaign/children" || true
    if ((round % 2 && ${#children[@]})); then
      kill -9 "${children[RANDOM % ${#children[@]}]}" 2>/dev/null || true
      sleep 0.05
    fi
    kill -9 $campaign || fail "the campaign ended by itself: $(cat log)"
    wait $campaign 2>/dev/null || true
    eventually nothing_is_left
    findings_are_intact
  done
  expect 1 "${fuzz[@]}" --runs 2000
  findings_are_intact
  equal "$(reproducers c)" 'assert segv wrong'
}

fill_the_disk() {
  mount -t tmpfs -o size=16m none c
  toy_grammar wrong segv
  "${fuzz[@]}" >log 2>&1 &
  local campaign=$! status=0
  eventually has_findings c
  findings_are_intact
  while kill -0 $campaign 2>/dev/null; do
    cat /dev/zero >>c/ballast 2>/dev/null || sleep 0.01
  done
  wait $campaign || status=$?
  equal $status 2
  contains log 'No space left on device'
  eventually nothing_is_left
  findings_are_intact
  rm c/ballast
  expect 1 "${fuzz[@]}" --runs 2000
  equal "$(reproducers c)" 'segv wrong'
}

test_a_full_disk_ends_it_with_nothing_lost() {
  mkdir c
  unshare -rm mount -t tmpfs none c || skip 'cannot mount a small disk'
  CRAWLFUZZ_BUILD=$build unshare -rm bash -c \
    "source '$root/tests/campaign/lib.sh'; $(declare -p fuzz)
    $(declare -f nothing_is_left findings_are_intact fill_the_disk); fill_the_disk"
}

run_tests
