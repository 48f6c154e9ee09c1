import { setImmediate as yieldToOthers } from "node:timers/promises";
import { range } from "d3";
import { z } from "zod";
import type { RolloutResult } from "@/lib/contracts/rollouts";
import type { Policy } from "@/lib/core/environments/rollout";
import type { PolicySpec } from "@/lib/core/policies/spec";
import { endingSchema, firstErrorOf, type RolloutEnding, tallyEndings } from "@/lib/core/rollouts/tally";
import { findJobStep, saveJobStep } from "@/lib/server/db/job-steps";
import { TokenCapReached } from "@/lib/server/environments/make-policy";
import { type JobContext, JobPause } from "@/lib/server/jobs/kind";
import { jobPolicy, tokensSpent } from "./job-policy";

/** So many errors in a row point to the bridge or the stack, and going on would only record more. */
const ERRORS_BEFORE_PAUSE = 10;
const ENOUGH_KEY = "enough";

export interface EpisodeWork {
  jobId: string;
  policy: PolicySpec;
  total: number;
  concurrency: number;
  /** What it gives is stored under `episodeKey`. */
  play(episode: number, policy: Policy, signal: AbortSignal): Promise<RolloutEnding>;
}

export function episodeKey(episode: number): string {
  return `episode/${episode}`;
}

/** When the job next runs, it ends with the episodes that it has. */
export function playNoMore(jobId: string): Promise<void> {
  return saveJobStep(jobId, ENOUGH_KEY, true);
}

/** Plays the episodes that are not stored yet. Gives every episode's ending, or null for one that was left unfinished. */
export async function runEpisodes(
  { jobId, policy: spec, total, concurrency, play }: EpisodeWork,
  { signal, interrupt, progress }: JobContext,
): Promise<(RolloutEnding | null)[]> {
  const endings: (RolloutEnding | null)[] = [];
  for (const episode of range(total)) endings.push(await findJobStep(jobId, episodeKey(episode), endingSchema));
  const pending = range(total).filter((episode) => endings[episode] === null);
  let done = total - pending.length;
  progress(done, total);
  if (await findJobStep(jobId, ENOUGH_KEY, z.boolean())) return endings;

  // A pause or a fault starts no further episode, while those in flight are played to their end and stored.
  const halt = new AbortController();
  const giveUp = AbortSignal.any([signal, halt.signal]);
  const policy = await jobPolicy(jobId, spec, { signal: interrupt });
  // A scripted policy in a built-in environment would otherwise never leave the event loop to anyone else.
  const yielding: Policy = async (...seen) => {
    await yieldToOthers();
    return policy(...seen);
  };
  let errorsInARow = 0;

  async function work(): Promise<void> {
    while (pending.length > 0 && !giveUp.aborted) {
      const episode = pending.shift()!;
      const played = await play(episode, yielding, interrupt);
      interrupt.throwIfAborted();
      await saveJobStep(jobId, episodeKey(episode), played);
      endings[episode] = { verdict: played.verdict, error: played.error };
      progress(++done);
      errorsInARow = played.error === null ? 0 : errorsInARow + 1;
      if (errorsInARow >= ERRORS_BEFORE_PAUSE && pending.length > 0) {
        throw new JobPause(`${errorsInARow} episodes in a row ended in an error. The last: ${storable(played.error!)}`);
      }
    }
  }

  await Promise.all(range(concurrency).map(() => work().catch((error: unknown) => halt.abort(error))));
  const capped = halt.signal.reason instanceof TokenCapReached && !interrupt.aborted;
  if (done < total && !capped) giveUp.throwIfAborted();
  return endings;
}

function storable(text: string): string {
  return text.slice(0, 1000).replace(/[\0\p{Surrogate}]/gu, " ");
}

export async function summariseRun(
  jobId: string,
  endings: readonly (RolloutEnding | null)[],
): Promise<Omit<RolloutResult, "cells">> {
  const finished = endings.filter((ending) => ending !== null);
  const error = firstErrorOf(finished);
  return {
    overall: tallyEndings(finished),
    firstError: error ? storable(error) : null,
    unfinished: endings.length - finished.length,
    tokens: await tokensSpent(jobId),
  };
}
