# shellcheck shell=bash
# Runs commands that the manual or the help shows.

# A finding is no failure, nor is a closed pipe, and nobody waits for a minute.
crawlfuzz() {
  local words=() word previous=
  for word; do
    if [[ $previous == --time && ${word%.*} -gt 3 ]]; then word=3; fi
    words+=("$word")
    previous=$word
  done
  if [[ $1 == fuzz ]]; then words=(fuzz --time 3 "${words[@]:1}"); fi
  command crawlfuzz "${words[@]}" || (($? == 1 || $? == 141))
}

# follow SCRIPT: runs it here, and fails at its first failing command.
follow() {
  (
    export -f crawlfuzz
    # shellcheck disable=SC2016
    bash -Exo pipefail -c 'trap "((\$? == 141)) || exit 1" ERR'$'\n'"$1"$'\n:' </dev/null
  )
}
