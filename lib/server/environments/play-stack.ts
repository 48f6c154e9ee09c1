import type { Description } from "@/lib/core/environments/environment";
import { EnvironmentError, type ResetOptions } from "@/lib/core/environments/environment";
import type { Rollout } from "@/lib/core/environments/rollout";
import { replayPolicy, runEpisode } from "@/lib/core/environments/run-episode";
import { type Stack, withHarness } from "@/lib/core/environments/stack";
import type { FindBridge } from "./bridge-client";
import { openStack } from "./open-stack";

export interface Play extends ResetOptions {
  stack: Stack;
  seed: number;
  actions: readonly string[];
}

export interface Played {
  rollout: Rollout;
  /** Null if the environment could not be reached. */
  description: Description | null;
}

/** One episode under given actions. A fault of the environment is recorded in the rollout. */
export async function playStack(
  { stack, seed, actions, params, aids }: Play,
  findBridge: FindBridge,
  signal?: AbortSignal,
): Promise<Played> {
  try {
    const environment = await openStack(aids?.length ? withHarness(stack) : stack, findBridge);
    try {
      const description = await environment.describe();
      const settings = { seed, options: { params, aids }, signal };
      return { description, rollout: await runEpisode(environment, replayPolicy(actions), settings) };
    } finally {
      // The episode stands even if a bridge has died since.
      await environment.close().catch(() => undefined);
    }
  } catch (error) {
    if (!(error instanceof EnvironmentError)) throw error;
    const unplayed = { seed, instructions: "", start: null, turns: [], verdict: null, truncated: false };
    return { description: null, rollout: { ...unplayed, error: error.message } };
  }
}
