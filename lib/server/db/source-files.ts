import {
  type FileKind,
  fileKindSchema,
  type ReadOptions,
  readOptionsSchema,
  type Unit,
  unitSchema,
} from "@/lib/core/importers/options";
import type { KnownLog } from "@/lib/core/importers/repeats-logs";
import { compareCodePoints } from "@/lib/core/names";
import { readInPages } from "./batches";
import { database } from "./client";
import type { Trajectory } from "./generated/client";

const ROWS_PER_QUERY = 10_000;

export interface SourceFileRow {
  id: string;
  importId: string;
  name: string;
  kind: FileKind;
  format: string | null;
  unit: Unit | null;
  options: ReadOptions;
  contentHash: string;
  records: number;
  environments: string[];
  continuesId: string | null;
}

export type CommittedFile = SourceFileRow & { layer: number };

export async function insertSourceFile(row: SourceFileRow): Promise<void> {
  await database().sourceFile.createMany({ data: row });
}

export async function listCommittedFiles(poolId: string): Promise<CommittedFile[]> {
  const rows = await database().sourceFile.findMany({
    where: { import: { poolId, status: "committed" } },
    include: { import: { select: { revision: true } } },
    orderBy: { id: "asc" },
  });
  return rows.map(({ import: { revision }, ...row }) => ({
    ...row,
    layer: revision!,
    kind: fileKindSchema.parse(row.kind),
    unit: unitSchema.nullable().parse(row.unit),
    options: readOptionsSchema.parse(row.options),
  }));
}

/** Those of `files` that hold an episode with one of these hashes, and the logs that they continue. */
export async function findLogsHolding(files: readonly CommittedFile[], hashes: string[]): Promise<KnownLog[]> {
  const byId = new Map(files.filter(({ kind }) => kind === "trajectories").map((file) => [file.id, file]));
  const holding = new Set<string | null>();
  for (let from = 0; byId.size > 0 && from < hashes.length; from += ROWS_PER_QUERY) {
    const rows = await database().$queryRaw<{ fileId: string }[]>`
      SELECT DISTINCT "fileId" FROM "Trajectory" WHERE "contentHash" = ANY(${hashes.slice(from, from + ROWS_PER_QUERY)})`;
    for (const { fileId } of rows) holding.add(fileId);
  }
  const logs: KnownLog[] = [];
  for (const id of holding) {
    const file = byId.get(id ?? "");
    if (!file) continue;
    holding.add(file.continuesId);
    logs.push({ ...file, prints: await readPrints(file.id) });
  }
  return logs.sort((a, b) => compareCodePoints(a.name, b.name));
}

async function readPrints(fileId: string): Promise<KnownLog["prints"]> {
  const rows = await readInPages<Pick<Trajectory, "id" | "contentHash" | "line" | "error">>(
    ROWS_PER_QUERY,
    (after, take) =>
      database().trajectory.findMany({
        where: { fileId, id: { gt: after?.id } },
        orderBy: { id: "asc" },
        select: { id: true, contentHash: true, line: true, error: true },
        take,
      }),
  );
  return rows.map(({ contentHash, line, error }) => ({ hash: contentHash, line, errored: error !== null }));
}
