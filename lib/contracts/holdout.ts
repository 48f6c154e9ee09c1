import { z } from "zod";
import { versionSchema } from "./common";
import { endpoint } from "./endpoint";

export const holdoutGroupSchema = z
  .strictObject({ field: z.string(), value: z.string() })
  .describe("Every environment with this catalog value, those imported later too.");

const split = { environments: z.array(z.string()), groups: z.array(holdoutGroupSchema) };

export const holdoutSchema = z.object({
  version: z.int(),
  ...split,
  members: z
    .array(
      z.object({
        id: z.string(),
        group: holdoutGroupSchema.nullable().describe("The group that holds it out, if one does."),
        heldOutWith: z.string().optional().describe("The held-out environment in its stack, if that holds it out."),
        nearest: z
          .object({ id: z.string(), similarity: z.number() })
          .nullable()
          .describe("Its most similar environment that is not held out: a near-twin leaks."),
        searched: z
          .enum(["twins", "nothing"])
          .optional()
          .describe("In a large split: `nearest` was sought only among near-twins, or not at all."),
      }),
    )
    .describe("Everything that is held out, by id, by group or with another."),
});
export type Holdout = z.infer<typeof holdoutSchema>;

export const getHoldout = endpoint({
  method: "GET",
  path: "/pools/{poolId}/holdout",
  summary: "The held-out split",
  response: holdoutSchema,
});

export const setHoldout = endpoint({
  method: "PUT",
  path: "/pools/{poolId}/holdout",
  summary: "Replace the held-out split",
  body: z.strictObject({
    version: versionSchema,
    ...split,
    confirmUnknown: z.boolean().default(false).describe("Accept ids that match nothing in the pool yet."),
  }),
  response: holdoutSchema,
});

export const drawHoldout = endpoint({
  method: "POST",
  path: "/pools/{poolId}/holdout/draw",
  summary: "Propose a seeded split, without applying it",
  body: z.strictObject({
    count: z.int().min(1).describe("How many environments or, with `field`, how many whole groups."),
    seed: z.int().min(0),
    field: z.string().optional(),
  }),
  response: z.object({ ...split, members: z.array(z.string()) }),
});
