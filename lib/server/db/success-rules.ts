import type { SuccessRule } from "@/lib/core/outcomes/outcome";
import { writeInBatches } from "./batches";
import { database } from "./client";
import { Prisma } from "./generated/client";
import { raiseRevision, type Transaction } from "./pools";

export async function readEnvironmentVersions(
  poolId: string,
  client: Transaction = database(),
): Promise<Map<string, number>> {
  const rows = await client.environment.findMany({ where: { poolId }, select: { id: true, version: true } });
  return new Map(rows.map(({ id, version }) => [id, version]));
}

/** Returns the ids whose version has moved on. If there are any, no rule is written. */
export function writeSuccessRule(
  poolId: string,
  environments: readonly { id: string; version: number }[],
  rule: SuccessRule | null,
): Promise<string[]> {
  return database().$transaction(async (transaction) => {
    // First, so that two editors take turns on the pool's row.
    await raiseRevision(transaction, poolId);
    const versions = await readEnvironmentVersions(poolId, transaction);
    const stale = environments.filter(({ id, version }) => versions.get(id) !== version).map(({ id }) => id);
    if (stale.length > 0) return stale;
    await writeInBatches(new Set(environments.map(({ id }) => id)), (ids) =>
      transaction.environment.updateMany({
        where: { poolId, id: { in: ids } },
        data: { successRule: rule ?? Prisma.DbNull, version: { increment: 1 } },
      }),
    );
    return [];
  });
}
