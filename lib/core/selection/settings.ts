import { z } from "zod";
import { profileSettingsSchema } from "../profiles/settings";

export const NO_GRADIENTS = "none";

const weight = z.number().min(0, "A weight cannot be negative").max(1000).default(1);

export const selectionSettingsSchema = z.strictObject({
  method: z.enum(["aes", "manual"]).default("aes").describe("manual takes exactly the pins, scored as AES would."),
  weights: z.strictObject({ coverage: weight, redundancy: weight, conflict: weight }).prefault({}),
  budget: z.int().min(1).nullable().default(null).describe("Null stops once every reachable ability is covered."),
  pins: z.array(z.string()).default([]),
  bans: z.array(z.string()).default([]),
  seed: z.int().min(0).default(0),
  profile: profileSettingsSchema.prefault({}),
  gradientSet: z
    .string()
    .nullable()
    .default(null)
    .describe(`A gradient set's id, "${NO_GRADIENTS}" for none, or null for the pool's default.`),
});
export type SelectionSettings = z.infer<typeof selectionSettingsSchema>;

export const DEFAULT_SELECTION_SETTINGS: SelectionSettings = selectionSettingsSchema.parse({});
