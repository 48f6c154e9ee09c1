import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { bindMigrationAwareSqlAdapterFactory, type SqlDriverAdapter } from "@prisma/driver-adapter-utils";
import type { DiffTarget } from "@prisma/schema-engine-wasm";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";

// Node 20 cannot import a .wasm file, as the package's own entry point does.
async function loadEngine(): Promise<void> {
  const folder = dirname(createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm"));
  const wasm = readFileSync(join(folder, "schema_engine_bg.wasm"));
  const imports = { "./schema_engine_bg.js": bindings } as unknown as WebAssembly.Imports;
  const { exports } = (await WebAssembly.instantiate(wasm, imports)).instance;
  (bindings as unknown as { __wbg_set_wasm(exports: unknown): void }).__wbg_set_wasm(exports);
  (exports.__wbindgen_start as () => void)();
}

await loadEngine();

const DRIVER = { provider: "postgres", adapterName: "none" } as const;

// The engine insists on a connection, though comparing two schema files reads nothing from it.
async function connect(): Promise<SqlDriverAdapter> {
  return {
    ...DRIVER,
    queryRaw: async () => ({ columnNames: [], columnTypes: [], rows: [] }),
    executeRaw: async () => 0,
    executeScript: async () => {},
    startTransaction: () => Promise.reject(new Error("There is no database behind a schema diff.")),
    dispose: async () => {},
  };
}

function target(content: string | null): DiffTarget {
  return content === null ? { tag: "empty" } : { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content }] };
}

/** The SQL that leads from one Prisma schema (null for none) to another, or null if they need none. */
export async function diffSchemas(from: string | null, to: string): Promise<string | null> {
  const adapter = bindMigrationAwareSqlAdapterFactory({ ...DRIVER, connect, connectToShadowDb: connect });
  const engine = await bindings.SchemaEngine.new({ datamodels: [["schema.prisma", to]] }, () => {}, adapter);
  const { exitCode, stdout } = await engine.diff({
    from: target(from),
    to: target(to),
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  if (exitCode === 0 || stdout === null) return null;
  // Creating a schema needs a right that a lab's database user may lack, even where the schema exists.
  return `${stdout.replace(/-- CreateSchema\n.*"public";/, "").trim()}\n`;
}
