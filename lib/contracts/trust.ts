import { z } from "zod";
import { MAX_MIX_DISTANCE, MIN_LABELLED } from "@/lib/core/profiles/trust";

export const trustFlagsSchema = z.object({
  fewLabelled: z.boolean().describe(`Its profile is counted over fewer than ${MIN_LABELLED} trajectories.`),
  thinCore: z.array(z.string()).describe("Core abilities that rest on one or two episodes."),
  mixDiffers: z.boolean().describe(`Its mix of models is more than ${MAX_MIX_DISTANCE} from the pool's.`),
});

export const modelMixSchema = z.object({
  basis: z.enum(["labelled", "all"]).describe("The trajectories behind the profile, or with none, all but errors."),
  models: z.array(z.object({ model: z.string(), trajectories: z.int(), share: z.number(), poolShare: z.number() })),
  unnamed: z.int().describe("Trajectories whose log names no model. They are in no share."),
  distance: z.number().nullable().describe("Total variation distance from the mean mix of environments not held out."),
  differs: z.boolean(),
});
export type ModelMix = z.infer<typeof modelMixSchema>;

export const labelSourceSchema = z.object({
  runId: z.string().nullable().describe("Null for the labels that came with the logs."),
  name: z.string(),
  labeller: z.enum(["model", "rule", "imported"]),
});
export type LabelSource = z.infer<typeof labelSourceSchema>;
