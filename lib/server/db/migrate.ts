import { readdirSync } from "node:fs";
import { join } from "node:path";
import { PG_MIGRATE_LOCK_ID, runner } from "node-pg-migrate";
import type pg from "pg";
import { InputError } from "@/lib/core/problem";
import { packageRoot } from "@/lib/server/config";

const TABLE = "envcurator_migrations";

export function migrationsFolder(): string {
  return join(packageRoot(), "prisma", "migrations");
}

/** Applies the pending SQL files in one transaction. Processes that start together take turns. */
export async function migrate(pool: pg.Pool, folder: string = migrationsFolder()): Promise<void> {
  const client = await pool.connect();
  try {
    await client.query("SELECT pg_advisory_lock($1)", [PG_MIGRATE_LOCK_ID]);
    await refuseNewerData(client, folder);
    await runner({
      dbClient: client,
      dir: folder,
      ignorePattern: "(?!.*\\.sql$).*",
      migrationsTable: TABLE,
      direction: "up",
      singleTransaction: true,
      noLock: true,
      log: () => {},
    });
  } finally {
    await client.query("SELECT pg_advisory_unlock($1)", [PG_MIGRATE_LOCK_ID]).finally(() => client.release());
  }
}

async function refuseNewerData(client: pg.PoolClient, folder: string): Promise<void> {
  const table = await client.query<{ found: string | null }>("SELECT to_regclass($1) AS found", [TABLE]);
  if (!table.rows[0]?.found) return;
  const known = readdirSync(folder);
  const applied = await client.query<{ name: string }>(`SELECT name FROM ${TABLE} ORDER BY id`);
  const unknown = applied.rows.find(({ name }) => !known.includes(`${name}.sql`));
  if (unknown) {
    throw new InputError(
      `This database was written by a newer EnvCurator (it has migration ${unknown.name}) and was left untouched. ` +
        "Upgrade, or use another --data-dir or DATABASE_URL.",
    );
  }
}
