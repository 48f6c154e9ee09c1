import { z } from "zod";
import { modelSettingsSchema } from "../labelling/settings";

const { url, model, images, tokenCap } = modelSettingsSchema.shape;

export const modelPolicySchema = z.strictObject({
  type: z.literal("model"),
  url,
  model,
  images: images.unwrap().default(true),
  temperature: z.number().min(0).max(2).default(1),
  replyTokens: z.int().min(16).max(200_000).default(1024).describe("The longest reply."),
  tokenCap,
});
export type ModelPolicySpec = z.infer<typeof modelPolicySchema>;

const noise = z.number().min(0).max(1).default(0.2).describe("The share of moves that are random.");

export const policySpecSchema = z.discriminatedUnion("type", [
  modelPolicySchema,
  z.strictObject({ type: z.literal("random") }),
  z.strictObject({ type: z.literal("hint"), noise }),
  z.strictObject({ type: z.literal("explorer") }),
  z.strictObject({ type: z.literal("search") }),
]);
export type PolicySpec = z.infer<typeof policySpecSchema>;
export type ScriptedPolicySpec = Exclude<PolicySpec, ModelPolicySpec>;

export const POLICY_TYPES: Record<PolicySpec["type"], { label: string; about: string }> = {
  explorer: {
    label: "Explorer (scripted)",
    about: "A fixed random walk that prefers forward, down and right, and does not repeat a move that was refused.",
  },
  random: { label: "Random (scripted)", about: "Any of the listed actions, with equal chance." },
  hint: {
    label: "Hint follower (scripted)",
    about: "Does what the hint says. Where no hint is shown, as in unaided rollouts, it moves at random.",
  },
  search: {
    label: "Search (scripted)",
    about: "Answers a phantom world's questions by searching for each person in turn.",
  },
  model: { label: "A model", about: "Any OpenAI-compatible endpoint." },
};

export const DEFAULT_POLICY: PolicySpec = { type: "explorer" };

/** The scripted policy that can play a type of simulator. */
export function policyFor(simulator: string | null): PolicySpec {
  return simulator === "phantom" ? { type: "search" } : DEFAULT_POLICY;
}

const SCRIPTED = "scripted-";

/** Of a trajectory's model. A log marks a script of its own in the same way. */
export function isScripted(model: string | null): boolean {
  return model?.startsWith(SCRIPTED) ?? false;
}

/** What a policy's trajectories give as their model. A scripted one never passes for a model. */
export function policyName(spec: PolicySpec): string {
  if (spec.type === "model") return spec.model ?? "model";
  const { type, ...settings } = spec;
  return [`${SCRIPTED}${type}`, ...Object.entries(settings).map(([name, value]) => `${name}=${value}`)].join(" ");
}
