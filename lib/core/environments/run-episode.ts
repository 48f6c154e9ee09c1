import { seededRandom } from "../random";
import { EnvironmentError, type LiveEnvironment, type ResetOptions, taskSeed } from "./environment";
import type { Policy, Rollout } from "./rollout";

export interface EpisodeSettings {
  seed: number;
  options?: ResetOptions;
  /** The policy's. Rollouts of one task differ only if theirs do. */
  random?: () => number;
  signal?: AbortSignal;
}

/**
 * Plays until the episode ends or the policy stops, and leaves the environment open.
 * An `EnvironmentError` is recorded, with no verdict. An abort or any other error is thrown.
 */
export async function runEpisode(
  environment: LiveEnvironment,
  policy: Policy,
  { seed, options, random = seededRandom(seed), signal }: EpisodeSettings,
): Promise<Rollout> {
  const rollout: Rollout = {
    seed,
    instructions: "",
    start: null,
    turns: [],
    verdict: null,
    truncated: false,
    error: null,
  };
  try {
    signal?.throwIfAborted();
    const description = await environment.describe();
    rollout.seed = taskSeed(description.seeds, seed);
    rollout.instructions = description.instructions;
    const start = await environment.reset(rollout.seed, options);
    rollout.start = start;
    while (!rollout.turns.at(-1)?.done) {
      signal?.throwIfAborted();
      const choice = await policy({ description, start, turns: rollout.turns }, random);
      if (choice === null) break;
      const result = await environment.step(choice.action);
      rollout.turns.push({ ...result, ...choice });
      rollout.truncated = result.truncated;
    }
    rollout.verdict = await environment.evaluate();
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof EnvironmentError)) throw error;
    rollout.error = error.message;
  }
  return rollout;
}

/** Takes these actions in order, then stops. */
export function replayPolicy(actions: readonly string[]): Policy {
  return async ({ turns }) => (turns.length < actions.length ? { action: actions[turns.length]! } : null);
}
