import { database } from "./client";
import type { Bridge as BridgeRow } from "./generated/client";

export type { BridgeRow };

export function listBridgeRows(): Promise<BridgeRow[]> {
  return database().bridge.findMany({ orderBy: { createdAt: "asc" } });
}

export function findBridgeRow(name: string): Promise<BridgeRow | null> {
  return database().bridge.findUnique({ where: { name } });
}

/** Null where the name is taken. */
export async function insertBridge(data: Pick<BridgeRow, "name" | "url" | "token">): Promise<BridgeRow | null> {
  const [row] = await database().bridge.createManyAndReturn({ data: [data], skipDuplicates: true });
  return row ?? null;
}

/** Null where the version has moved on. */
export async function updateBridgeRow(
  name: string,
  version: number,
  data: Pick<BridgeRow, "url" | "token">,
): Promise<BridgeRow | null> {
  const [row] = await database().bridge.updateManyAndReturn({
    where: { name, version },
    data: { ...data, version: { increment: 1 } },
  });
  return row ?? null;
}

export async function deleteBridgeRow(name: string, version?: number): Promise<boolean> {
  return (await database().bridge.deleteMany({ where: { name, version } })).count === 1;
}
