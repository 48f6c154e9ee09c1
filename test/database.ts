import { randomUUID } from "node:crypto";
import pg from "pg";
import { afterAll, beforeAll } from "vitest";
import { openDatabase } from "@/lib/server/db/client";
import { makeDataDir } from "./data-dir";
import { removeFolder } from "./folders";

async function runOnServer(sql: string) {
  const client = new pg.Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** An empty database: on the server at TEST_DATABASE_URL if that is set, else embedded. */
export async function makeScratchDatabase() {
  if (!process.env.TEST_DATABASE_URL) {
    const dataDir = await makeDataDir();
    return { dataDir, databaseUrl: null, remove: async () => removeFolder(dataDir) };
  }
  const name = `envcurator_test_${randomUUID().replaceAll("-", "")}`;
  await runOnServer(`CREATE DATABASE ${name}`);
  const url = new URL(process.env.TEST_DATABASE_URL);
  url.pathname = name;
  return { dataDir: "", databaseUrl: url.href, remove: () => runOnServer(`DROP DATABASE ${name} WITH (FORCE)`) };
}

/** Call at the top of a test file: `database()` is then a fresh, migrated database for that file. */
export function useTestDatabase() {
  let scratch: Awaited<ReturnType<typeof makeScratchDatabase>> | undefined;
  let opened: Awaited<ReturnType<typeof openDatabase>> | undefined;
  beforeAll(async () => {
    scratch = await makeScratchDatabase();
    opened = await openDatabase(scratch);
  });
  afterAll(async () => {
    await opened?.close();
    await scratch?.remove();
  });
}
