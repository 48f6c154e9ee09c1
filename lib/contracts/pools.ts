import { z } from "zod";
import { doneSchema, nameSchema, seenVersionQuery, timeSchema, versionSchema } from "./common";
import { endpoint } from "./endpoint";

export const poolSchema = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  version: z.int(),
  createdAt: timeSchema,
  environments: z.int(),
  selections: z.int(),
});
export type Pool = z.infer<typeof poolSchema>;

const gradientSetSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(["cosines", "vectors"]),
  dimension: z.int().nullable(),
  provenance: z.record(z.string(), z.string()),
  measured: z.int().describe("Environments, not held out, that it measures."),
  isDefault: z.boolean(),
});

export const poolDetailSchema = poolSchema.extend({
  heldOut: z.int(),
  profiled: z.int().describe("Environments, not held out, that have a profile."),
  abilities: z.int(),
  coreAbilities: z.int(),
  trajectories: z.int(),
  models: z.array(z.string()),
  gradientSets: z.array(gradientSetSchema),
  facets: z
    .array(z.object({ field: z.string(), values: z.array(z.object({ value: z.string(), environments: z.int() })) }))
    .describe("Catalog columns that group environments."),
});
export type PoolDetail = z.infer<typeof poolDetailSchema>;

const description = z.string().max(5000);

export const listPools = endpoint({
  method: "GET",
  path: "/pools",
  summary: "List pools, newest first",
  response: z.object({ pools: z.array(poolSchema) }),
});

export const createPool = endpoint({
  method: "POST",
  path: "/pools",
  summary: "Create an empty pool",
  body: z.strictObject({ name: nameSchema, description: description.default("") }),
  response: poolSchema,
});

export const createExamplePool = endpoint({
  method: "POST",
  path: "/pools/example",
  summary: "Create a pool from the built-in BabyAI example",
  response: poolSchema,
});

export const getPool = endpoint({
  method: "GET",
  path: "/pools/{poolId}",
  summary: "Summarise a pool",
  response: poolDetailSchema,
});

export const updatePool = endpoint({
  method: "PATCH",
  path: "/pools/{poolId}",
  summary: "Rename or describe a pool",
  body: z.strictObject({ version: versionSchema, name: nameSchema.optional(), description: description.optional() }),
  response: poolSchema,
});

export const DAYS_UNTIL_PURGE = 30;

export const deletePool = endpoint({
  method: "DELETE",
  path: "/pools/{poolId}",
  summary: `Delete a pool with all that is in it, and pause its jobs. It can be restored for ${DAYS_UNTIL_PURGE} days`,
  query: z.object(seenVersionQuery),
  response: doneSchema,
});

const deletedPoolSchema = poolSchema.extend({ deletedAt: timeSchema, purgeAt: timeSchema });
export type DeletedPool = z.infer<typeof deletedPoolSchema>;

export const listDeletedPools = endpoint({
  method: "GET",
  path: "/deleted-pools",
  summary: "List the pools that can be restored, the last deleted first",
  response: z.object({ pools: z.array(deletedPoolSchema) }),
});

export const restorePool = endpoint({
  method: "POST",
  path: "/deleted-pools/{poolId}/restore",
  summary: "Restore a deleted pool whole. Its jobs stay paused",
  response: poolSchema,
});

export const purgePool = endpoint({
  method: "DELETE",
  path: "/deleted-pools/{poolId}",
  summary: "Remove a deleted pool for good. Its training runs stay, with no pool",
  response: doneSchema,
});
