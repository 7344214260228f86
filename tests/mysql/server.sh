# shellcheck shell=bash
# Starts a MySQL server of the test's own, with no network, until the test ends.
# Source it after tests/lib.sh.

[[ -x ${CRAWLFUZZ_MYSQL:-}/bin/mysqld ]] || skip "no MySQL (see scripts/test)"

home=$(mktemp -d)
socket=$home/socket
mysqld=("$CRAWLFUZZ_MYSQL/bin/mysqld" --no-defaults --user="$(id -un)"
  --datadir="$home/data" --log-error="$home/log" --secure-file-priv="$home/files"
  --skip-log-bin --performance-schema=OFF --skip-innodb-doublewrite
  --innodb-flush-method=nosync --innodb-flush-log-at-trx-commit=0)

sql() {
  "$CRAWLFUZZ_MYSQL/bin/mysql" --no-defaults --user=root --socket="$socket" \
    --batch --skip-column-names --execute="$1"
}

mkdir "$home/files"
"${mysqld[@]}" --initialize-insecure
"${mysqld[@]}" --socket="$socket" --skip-networking --mysqlx=OFF &
server_id=$!
trap 'kill -KILL $server_id; rm -rf "$home"' EXIT
until sql 'SELECT 1' &>/dev/null; do
  kill -0 "$server_id" || fail "$(<"$home/log")"
  sleep 0.2
done
