import {
  type FileKind,
  fileKindSchema,
  type ReadOptions,
  readOptionsSchema,
  type Unit,
  unitSchema,
} from "@/lib/core/importers/options";
import { database } from "./client";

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

/** The stored logs that start with the episodes behind each hash. */
export async function findLogsStartingWith(poolId: string, prefixHash: string): Promise<string[]> {
  const rows = await database().trajectory.findMany({
    where: { prefixHash, file: { import: { poolId, status: "committed" } } },
    select: { fileId: true },
  });
  return rows.map(({ fileId }) => fileId);
}
