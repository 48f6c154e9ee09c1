import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { InputError } from "@/lib/core/problem";
import type { Config } from "@/lib/server/config";
import { type Connection, startEmbeddedDatabase } from "./embedded";
import { PrismaClient } from "./generated/client";
import { migrate } from "./migrate";

export type OpenDatabase = Omit<Connection, "pool">;

interface Handles {
  prisma: PrismaClient;
  pool: pg.Pool;
}

// Next bundles its own copy of this module, and both copies must use the one connection.
const shared = globalThis as { envcuratorDatabase?: Handles };

// On one connection a transaction queues behind all other work, which Prisma's 2 s and 5 s would call a failure.
const TRANSACTION_LIMITS = { maxWait: 30 * 60_000, timeout: 10 * 60_000 };

// Postgres's own compression would take most of an import's time. Servers before 14, or built without lz4, keep it.
const PREFER_LZ4 = `SELECT set_config(name, 'lz4', false) FROM pg_settings
  WHERE name = 'default_toast_compression' AND source = 'default' AND 'lz4' = ANY (enumvals)`;

function handles(): Handles {
  if (!shared.envcuratorDatabase) throw new Error("The database is not open. Call openDatabase first.");
  return shared.envcuratorDatabase;
}

/** Inside a transaction, use only the transaction's client: this one would wait for the connection that it holds. */
export function database(): PrismaClient {
  return handles().prisma;
}

/** The pool under `database()`, for libraries that speak SQL themselves. */
export function connectionPool(): pg.Pool {
  return handles().pool;
}

export async function isDatabaseReachable(): Promise<boolean> {
  return connectionPool()
    .query("SELECT 1")
    .then(
      () => true,
      () => false,
    );
}

async function connectToServer(connectionString: string): Promise<Connection> {
  const probe = new pg.Client({ connectionString, connectionTimeoutMillis: 10_000 });
  await probe.connect().catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`Cannot reach the database at DATABASE_URL: ${error.message || error.code}.`);
  });
  await probe.end();
  const pool = new pg.Pool({ connectionString, onConnect: (client) => client.query(PREFER_LZ4) });
  // A server that goes away can come back, and the pool then reconnects.
  return { pool, lost: new Promise(() => {}), close: () => pool.end() };
}

/** Makes `database()` work throughout this thread. */
export function adoptPool(pool: pg.Pool): PrismaClient {
  const prisma = new PrismaClient({ adapter: new PrismaPg(pool), transactionOptions: TRANSACTION_LIMITS });
  shared.envcuratorDatabase = { prisma, pool };
  return prisma;
}

/** Connects, applies pending migrations, and makes `database()` work throughout the process. */
export async function openDatabase(config: Pick<Config, "dataDir" | "databaseUrl">): Promise<OpenDatabase> {
  if (shared.envcuratorDatabase) throw new Error("The database is already open.");
  const { pool, lost, close } = await (config.databaseUrl
    ? connectToServer(config.databaseUrl)
    : startEmbeddedDatabase(config.dataDir));
  pool.on("error", (error) => pool.ending || console.error(`A database connection failed: ${error.message}`));
  try {
    await migrate(pool);
  } catch (error) {
    await close();
    throw error;
  }
  const prisma = adoptPool(pool);
  return {
    lost,
    async close(): Promise<void> {
      await prisma.$disconnect();
      await close();
      delete shared.envcuratorDatabase;
    },
  };
}
