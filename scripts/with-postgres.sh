#!/usr/bin/env bash
# Runs a command with TEST_DATABASE_URL naming a throwaway server, made with Debian's PostgreSQL.
set -euo pipefail

bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
folder=$(mktemp -d /tmp/envcurator-postgres.XXXXXX)

# Postgres refuses to run as root.
as_owner=(env --chdir "$folder")
if [ "$(id -u)" = 0 ]; then
  chown postgres "$folder"
  as_owner+=(runuser -u postgres --)
fi

clean_up() {
  "${as_owner[@]}" "$bin/pg_ctl" stop --silent --pgdata data --mode immediate || true
  rm -rf "$folder"
}
trap clean_up EXIT

"${as_owner[@]}" "$bin/initdb" --pgdata data --username postgres --auth trust --encoding UTF8 --locale C.UTF-8 --no-sync >/dev/null
"${as_owner[@]}" "$bin/pg_ctl" start --silent --pgdata data --log log --options "-k $folder -c listen_addresses= -p 5432"

TEST_DATABASE_URL="postgresql://postgres@localhost:5432/postgres?host=$folder" "$@"
