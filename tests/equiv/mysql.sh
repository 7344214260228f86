#!/usr/bin/env bash
# `--dialect mysql` against a real MySQL server.
source "$(dirname "$0")/lib.sh"
source "$root/tests/mysql/server.sh"

limits+=(--dialect mysql)
schema='CREATE TABLE t(id INT PRIMARY KEY, n INT, s VARCHAR(20), d DATE);
        CREATE TABLE u(m INT, id INT);'
sql "CREATE DATABASE shop CHARACTER SET utf8mb4; USE shop; $schema
     SET GLOBAL sql_mode = 'STRICT_TRANS_TABLES'"

# Sorted rows, whose numbers have four decimals.
normal() {
  awk -F '\t' '{
    for (i = 1; i <= NF; i++)
      if ($i ~ /^-?[0-9]+(\.[0-9]+)?$/) $i = sprintf("%.4f", $i + 0)
    $1 = $1; print }' | sort
}

# means QUERY: on a database where it has rows, MySQL gives the same ones.
means() {
  echo "$schema" >schema.sql
  ask 1 witness "$1"
  holds '.results[0].rows != []'
  local inserts ours theirs
  inserts=$(jq -r .sql out | sed -n '/^INSERT/p')
  ours=$(jq -r '.results[0].rows[] | map(. // "NULL") | @tsv' out | normal)
  theirs=$(sql "USE shop; BEGIN; $inserts $1; ROLLBACK" | normal)
  equal "$1: $ours" "$1: $theirs"
}

test_numbers() {
  means 'SELECT n / 2, n DIV -2, n MOD 4, MOD(-n, 4), n % 0, n / 0, 1 / 3 * n,
    ROUND(n / 2), ROUND(n * 0.145, 2), ROUND(-n * 5, -1), TRUNCATE(n / 3, 1),
    CAST(n / 2 AS SIGNED), CAST(n / 3 AS DECIMAL(6, 2)), LEAST(n, 9, 3),
    GREATEST(n, NULL), POWER(n, 2), CEILING(n / 2) FROM t WHERE n = 7'
  means 'SELECT IF(n, 1, 2), ISNULL(n), n <=> NULL, !n, 1 || n, 0 && n, 1 XOR 1,
    COALESCE(n) FROM t WHERE n IS NULL'
}

test_text() {
  means "SELECT s = 'ABC', s < 'ABD', UPPER(s) = s, s IN (\"Abc\"), CONCAT(s, n),
    CONCAT(s, NULL), CONCAT_WS('-', s, NULL, n), LEFT(s, 2), RIGHT(s, 5),
    SUBSTRING(s, 0), SUBSTR(s, -2, 1), CHAR_LENGTH(s), INSTR(s, 'B'), s = 0,
    '3' = n, CASE s WHEN 'aBc' THEN 1 END FROM t WHERE s = 'abc' AND n = 3"
  means "SELECT id FROM (SELECT id, LOWER(s) AS x FROM t) AS y WHERE x = 'Q'"
}

test_dates() {
  means "SELECT d + INTERVAL 1 MONTH, DATE_SUB(d, INTERVAL 2 WEEK), ADDDATE(d, 1),
    d - INTERVAL 1 HOUR, DATEDIFF(d, '2019-12-1'), d + 1, d - DATE('2019-12-31'),
    TIMESTAMPDIFF(MONTH, '2019-11-30', d), YEAR(d), QUARTER(d), WEEKDAY(d),
    EXTRACT(DAY FROM d), TO_DAYS(d), DATE_FORMAT(d, '%Y/%m %M'), d = 20200131,
    d = '2020-1-31', d < '2020-01-31 00:00:01', CAST('2020-1-2' AS DATE)
    FROM t WHERE d = '2020-01-31'"
  means 'SELECT id FROM t WHERE (n, d - 1) IN (SELECT n, MIN(d) FROM t GROUP BY n)'
}

test_queries() {
  means '(SELECT n FROM t ORDER BY id LIMIT 1) UNION ALL (SELECT 5 FROM DUAL)'
  means 'SELECT n > ALL (SELECT m FROM u), n < ANY (SELECT m FROM u),
    n = ANY (SELECT m FROM u) FROM t
    WHERE n > (SELECT MAX(m) FROM u) AND EXISTS (SELECT 1 FROM u WHERE m IS NULL)'
  means 'SELECT n + 1 AS k FROM t HAVING k = 3'
  means 'SELECT SUM(n) + 9 AS n FROM t GROUP BY id HAVING n = 10'
  means 'SELECT t.id FROM t JOIN u ON m = n AND u.id <> t.id GROUP BY id ORDER BY id'
  means 'SELECT * FROM u JOIN t USING (id) WHERE m <> id'
  means 'SELECT COUNT(DISTINCT n, s) AS c FROM t HAVING COUNT(*) = 3 AND c = 1'
}

test_verdicts_depend_on_the_dialect() {
  agree 'SELECT amount / 2 FROM sale' 'SELECT amount * 0.5 FROM sale'
  agree "SELECT id FROM sale WHERE state = 'PAID'" \
    "SELECT id FROM sale WHERE state = 'paid'"
  holds '.dialect == "mysql"'
  # With two rows, MySQL would stop with an error.
  agree 'SELECT (SELECT 1 FROM sale), 1 FROM sale' \
    'SELECT 1, (SELECT COUNT(*) FROM sale) FROM sale'
}

test_the_rest_is_refused_by_name() {
  local query
  for query in 'SOUNDEX(name)|SOUNDEX' 'id & 1|id & 1' "name REGEXP 'a'|REGEXP" \
    'GROUP_CONCAT(id ORDER BY id)|ORDER BY' 'NOW()|NOW' \
    "DATE_FORMAT(born, '%U')|%U" 'born + INTERVAL 1 DAY_HOUR|DAY_HOUR'; do
    ask 2 equiv "SELECT ${query%|*} FROM customer" 'SELECT 1'
    holds '.verdict == "unsupported"'
    contains out "${query#*|}"
  done
}

run_tests
