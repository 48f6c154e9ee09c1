import { z } from "zod";
import { selectionInputFileSchema } from "@/lib/contracts/selection-file";
import { fingerprintSchema, selectionRunSchema } from "@/lib/contracts/selections";
import { environmentHashesSchema } from "@/lib/core/reproduce/environment-hashes";
import { handFacetListSchema } from "@/lib/core/selection/facet-inputs";
import { database } from "./client";
import { deleteJobRows } from "./jobs";

const contentSchema = selectionRunSchema.extend({
  poolId: z.string(),
  name: z.string(),
  methodVersion: z.int(),
  fingerprint: fingerprintSchema,
  inputs: z.object({
    files: z.array(selectionInputFileSchema),
    gradientFile: z.string().nullable(),
    embeddingName: z.string().nullable().default(null),
    heldOut: z.array(z.string()),
    candidates: z.array(z.string()),
    handFacets: handFacetListSchema.optional(),
    environmentHashes: environmentHashesSchema.optional(),
  }),
});
const rowSchema = contentSchema.extend({ id: z.string(), version: z.int(), createdAt: z.date() });
const briefRowSchema = rowSchema.omit({ figures: true });

export type SelectionRow = z.infer<typeof rowSchema>;
export type BriefSelectionRow = z.infer<typeof briefRowSchema>;

export async function insertSelection(data: z.infer<typeof contentSchema>): Promise<SelectionRow> {
  return rowSchema.parse(await database().selection.create({ data }));
}

export async function findSelection(id: string): Promise<SelectionRow | null> {
  return rowSchema.nullable().parse(await database().selection.findUnique({ where: { id } }));
}

export async function listSelectionRows(poolId: string): Promise<BriefSelectionRow[]> {
  const rows = await database().selection.findMany({
    where: { poolId },
    orderBy: { id: "desc" },
    omit: { figures: true },
  });
  return rows.map((row) => briefRowSchema.parse(row));
}

/** False when it is gone or its version has moved on. */
export async function renameSelectionRow(id: string, version: number, name: string): Promise<boolean> {
  const data = { name, version: { increment: 1 } };
  return (await database().selection.updateMany({ where: { id, version }, data })).count === 1;
}

/** Its jobs go with it. The record that its held-out coverage was looked at stays. */
export function deleteSelectionRow(id: string): Promise<boolean> {
  return database().$transaction(async (transaction) => {
    const { count } = await transaction.selection.deleteMany({ where: { id } });
    if (count === 1) await deleteJobRows(id, transaction);
    return count === 1;
  });
}
