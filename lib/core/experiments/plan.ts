import { z } from "zod";
import { EXPERIMENT_LIMITS as LIMITS } from "./limits";

export const planSettingsSchema = z.strictObject({
  seeds: z
    .array(
      z
        .int()
        .min(0)
        .max(2 ** 32 - 1),
    )
    .min(1)
    .max(LIMITS.seeds)
    .default([1, 2, 3, 4, 5]),
  budget: z.int().min(1).max(LIMITS.budget).default(100_000).describe("Training samples in every run."),
  randomSets: z.int().min(1).max(LIMITS.randomSets).default(1).describe("Random sets for each seed."),
  wholePool: z.boolean().default(true),
  shuffled: z.boolean().default(true).describe("AES on profiles shuffled among the environments."),
  others: z.array(z.string()).max(LIMITS.otherSelections).default([]).describe("Ids of more saved selections."),
  acceptOutOfDate: z.boolean().default(false).describe("Plan with selections as saved, though the pool has changed."),
});
export type PlanSettings = z.infer<typeof planSettingsSchema>;

export const armSchema = z.object({
  name: z.string(),
  kind: z.enum(["selection", "random", "pool", "shuffled"]),
  description: z.string(),
  size: z.int(),
  selectionId: z.string().nullable(),
});
export type Arm = z.infer<typeof armSchema>;

export const shareSchema = z.object({ id: z.string(), weight: z.number(), samples: z.int() });
export type Share = z.infer<typeof shareSchema>;

export const runKeySchema = z.object({ arm: z.string(), seed: z.int(), run: z.int() });

export const planSchema = z.object({
  budget: z.int(),
  seeds: z.array(z.int()),
  arms: z.array(armSchema),
  /** `set` indexes `sets`, since most arms train on the same environments with every seed. */
  runs: z.array(runKeySchema.extend({ set: z.int() })),
  sets: z.array(z.array(shareSchema)),
  /** Every environment that a selection or a control read. */
  fed: z.array(z.string()),
  heldOut: z.array(z.string()),
  /** The environments that the controls drew from. */
  open: z.array(z.string()),
  notes: z.array(z.string()),
});
export type Plan = z.infer<typeof planSchema>;

/** For each environment, the arms that train on it. */
export function trainedBy({ runs, sets }: Plan): Map<string, Set<string>> {
  const arms = new Map<string, Set<string>>();
  for (const { arm, set } of runs) for (const { id } of sets[set]!) arms.set(id, (arms.get(id) ?? new Set()).add(arm));
  return arms;
}
