#!/usr/bin/env bash
# report.html, as Chromium shows it.
source "$(dirname "$0")/lib.sh"

# Leaves the page's elements, as the browser has read them, in `out`.
browse() {
  command -v chromium >/dev/null || skip 'no chromium'
  cp "$1" page.html
  local options=(--headless --disable-gpu)
  ((EUID)) || options+=(--no-sandbox)
  expect 0 chromium "${options[@]}" \
    --disable-background-networking --user-data-dir="$PWD/profile" \
    --dump-dom "file://$PWD/page.html"
}

test_the_report_has_findings_plots_and_tables() {
  expect 1 toy fuzz --out c --runs 2000 --jobs 1 --seed 1
  rm c/report.html
  expect 0 toy report c
  browse c/report.html
  contains out "$(printf '<pre class="reproducer">arm\nfire')"
  equal "$(grep -c '<svg' out)" 3
  contains out '<td>order</td>'
  contains out '<td>told to err</td>'
  lacks out 'http://'
  equal "$(jq -r '.findings[0].reproducer' c/report.json)" $'arm\nfire'
}

test_sql_and_folder_names_stay_text() {
  needs_releases
  local name="it's <i>\$(touch ran)" value='</pre></script><script>*/ "'
  echo "CREATE TABLE t(a CHECK (a = '$value')); INSERT INTO t VALUES ('$value');
    CREATE TABLE u(b); SELECT * FROM t LEFT JOIN u WHERE b IS NOT FALSE;" >odd.sql
  # Reduction would take the odd text out, so the record is published as it is.
  mkdir -p "$name/findings/odd"
  echo '{}' >"$name/stats.json"
  expect 0 crawlfuzz reduce odd.sql --lib "$(release 3.28.0)" \
    --out "$name/findings/odd/finding.pb" \
    --statement-reducer-max-steps 0 --ast-reducer-max-steps 0
  expect 0 crawlfuzz report "$name"
  expect 1 bash -c "$(jq -r '.findings[0].command' "$name/report.json")"
  [[ ! -e ran ]]
  browse "$name/report.html"
  contains out '&lt;/pre&gt;&lt;/script&gt;&lt;script&gt;*/ "'
  lacks out '<script'
  lacks out '<i>'
}

run_tests
