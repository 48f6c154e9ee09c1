import type { Pool } from "@/lib/contracts/pools";
import { makeTempFolder, removeFolder } from "@/test/folders";
import { startServer, type TestServer } from "@/test/server";
import { fillServer, writePool } from "./pools";

async function findOrImport(server: TestServer, size: number): Promise<string> {
  const { pools }: { pools: Pool[] } = await (await server.api("/pools")).json();
  const kept = pools.find(({ environments }) => environments === size);
  if (kept) return kept.id;
  const folder = makeTempFolder();
  try {
    const poolId = await fillServer(server, `Synthetic ${size}`, await writePool(size, folder));
    await server.restart();
    return poolId;
  } finally {
    removeFolder(folder);
  }
}

/** The built server, newly started, with synthetic pools of these sizes. BENCH_DATA_DIR keeps them between runs. */
export async function withServedPools(
  sizes: number[],
  work: (server: TestServer, poolIds: string[]) => Promise<void>,
): Promise<void> {
  const server = await startServer({ dataDir: process.env.BENCH_DATA_DIR });
  try {
    const poolIds: string[] = [];
    for (const size of sizes) poolIds.push(await findOrImport(server, size));
    await work(server, poolIds);
  } finally {
    await server.dispose();
  }
}
