import { type Description, EnvironmentError, type LiveEnvironment } from "@/lib/core/environments/environment";
import type { Policy, Rollout } from "@/lib/core/environments/rollout";
import { runEpisode } from "@/lib/core/environments/run-episode";
import type { Stack } from "@/lib/core/environments/stack";
import { InputError } from "@/lib/core/problem";
import { findBridge } from "@/lib/server/services/bridges";
import { openStack } from "./open-stack";

type EpisodeOptions = Parameters<typeof runEpisode>[2];

async function using<Result>(stack: Stack, use: (environment: LiveEnvironment) => Promise<Result>): Promise<Result> {
  const environment = await openStack(stack, findBridge);
  try {
    return await use(environment);
  } finally {
    await environment.close();
  }
}

/** One episode in an environment of its own. A stack that does not open gives a rollout with an error. */
export async function rollOut(stack: Stack, policy: Policy, options: EpisodeOptions): Promise<Rollout> {
  try {
    return await using(stack, (environment) => runEpisode(environment, policy, options));
  } catch (error) {
    if (!(error instanceof EnvironmentError)) throw error;
    const { seed } = options;
    return { seed, instructions: "", start: null, turns: [], verdict: null, truncated: false, error: error.message };
  }
}

/** Throws an InputError when the stack cannot be opened. */
export async function describeStack(stack: Stack): Promise<Description> {
  try {
    return await using(stack, (environment) => environment.describe());
  } catch (error) {
    throw error instanceof EnvironmentError ? new InputError(error.message) : error;
  }
}
