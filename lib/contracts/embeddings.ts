import { z } from "zod";
import { doneSchema, nameSchema, timeSchema } from "./common";
import { endpoint } from "./endpoint";
import { listedQuery, unlistedField } from "./id-lists";
import { jobSchema } from "./jobs";

export const embeddingSetSchema = z.object({
  id: z.string(),
  name: z.string().describe("The file's name, or the model's."),
  environments: z.int(),
  createdAt: timeSchema,
});
export type EmbeddingSetSummary = z.infer<typeof embeddingSetSchema>;

export const listEmbeddingSets = endpoint({
  method: "GET",
  path: "/pools/{poolId}/embedding-sets",
  summary: "List embeddings of the environments' descriptions, newest first",
  response: z.object({
    sets: z.array(embeddingSetSchema),
    job: jobSchema.nullable().describe("The latest job that asks the endpoint for a set."),
  }),
});

export const uploadEmbeddings = endpoint({
  method: "PUT",
  path: "/pools/{poolId}/embedding-sets",
  summary: "Add an embedding set from a table, safetensors, .npy or .npz",
  query: z.object({
    name: nameSchema,
    idsBytes: z.coerce.number().int().min(0).default(0).describe("For an .npy: the body opens with this much id list."),
  }),
  body: "bytes",
  response: embeddingSetSchema.extend({ unmatched: z.array(z.string()).describe("Ids that match no environment.") }),
});

export const embeddingPlanSchema = z.object({
  url: z.string().nullable().describe("The configured endpoint."),
  model: z.string().nullable(),
  sendsKey: z.boolean(),
  descriptions: z.int().describe("How many would be sent. Held-out ones never are."),
  characters: z.int(),
  undescribed: z.array(z.string()).describe("Candidates with no description."),
  ...unlistedField,
});
export type EmbeddingPlan = z.infer<typeof embeddingPlanSchema>;

export const planEmbedding = endpoint({
  method: "GET",
  path: "/pools/{poolId}/embedding-sets/plan",
  summary: "Say what embedding the descriptions would send, and where; sends nothing",
  query: z.object(listedQuery),
  response: embeddingPlanSchema,
});

export const startEmbedding = endpoint({
  method: "POST",
  path: "/pools/{poolId}/embedding-sets",
  summary: "Embed the candidates' descriptions at the configured endpoint, as a job",
  body: z.strictObject({ model: nameSchema }),
  response: jobSchema,
});

export const exportEmbeddingSet = endpoint({
  method: "GET",
  path: "/embedding-sets/{setId}",
  summary: "Download an embedding set as CSV, which `envcurator select --embeddings` reads",
  response: "file",
});

export const deleteEmbeddingSet = endpoint({
  method: "DELETE",
  path: "/embedding-sets/{setId}",
  summary: "Delete an embedding set",
  response: doneSchema,
});
