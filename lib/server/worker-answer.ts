import { once } from "node:events";
import { InputError, type Problem } from "@/lib/core/problem";
import { startWorker } from "./start-worker";

/** An error loses its class between threads and between bundles, so a refusal travels as its problems. */
export type Outcome<Made> = { made: Made } | { problems: Problem[] };

export async function outcomeOf<Made>(make: () => Made | Promise<Made>): Promise<Outcome<Made>> {
  try {
    return { made: await make() };
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems };
    throw error;
  }
}

export function madeOrRefused<Made>(outcome: Outcome<Made>): Made {
  if ("problems" in outcome) throw new InputError(outcome.problems);
  return outcome.made;
}

/** Starts a thread that posts one outcome. It has ended by the time this settles. */
export async function askWorker<Made>(source: string, task: unknown, signal?: AbortSignal): Promise<Outcome<Made>> {
  signal?.throwIfAborted();
  const worker = startWorker(source, task);
  try {
    return (await once(worker, "message", { signal }))[0];
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    await worker.terminate();
  }
}
