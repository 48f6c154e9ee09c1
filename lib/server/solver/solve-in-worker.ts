import { createHash } from "node:crypto";
import { once } from "node:events";
import { LRUCache } from "lru-cache";
import { type CoverProblem, type CoverSolution, firstSolution } from "@/lib/core/selection/cover";
import { startWorker } from "@/lib/server/start-worker";
import type { SolverTask } from "./integer-program";

const MAX_SOLVERS = 2;
/** HiGHS looks at its clock only now and then, so its thread is ended this long after the limit. */
const GRACE_MS = 2000;

interface Solvers {
  /** Each settles once its thread has ended. */
  running: Set<Promise<unknown>>;
  answers: LRUCache<string, CoverSolution>;
}

/** Next bundles its own copy of this module, and the cap on threads is for the whole process. */
function solvers(): Solvers {
  const shared = globalThis as { envcuratorSolvers?: Solvers };
  shared.envcuratorSolvers ??= { running: new Set(), answers: new LRUCache({ max: 200 }) };
  return shared.envcuratorSolvers;
}

export function runningSolvers(): number {
  return solvers().running.size;
}

async function runWorker(task: SolverTask, signal?: AbortSignal): Promise<CoverSolution> {
  const worker = startWorker("lib/server/solver/solver-worker.ts", task);
  let latest = task.start;
  let timer: NodeJS.Timeout | undefined;
  worker.on("message", (solution: CoverSolution) => {
    latest = solution;
    timer ??= setTimeout(() => void worker.terminate(), task.seconds * 1000 + GRACE_MS);
  });
  try {
    await once(worker, "exit", { signal });
    return latest;
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    await worker.terminate();
    clearTimeout(timer);
  }
}

/** Remembers its answers, so that a preview, its "why not?" and its save see one result even if time ran out. */
export async function solveInWorker(
  problem: CoverProblem,
  seconds: number,
  signal?: AbortSignal,
): Promise<CoverSolution> {
  const { running, answers } = solvers();
  const key = createHash("sha256")
    .update(JSON.stringify([problem, seconds]))
    .digest("hex");
  while (!answers.has(key) && running.size >= MAX_SOLVERS && !signal?.aborted) await Promise.race(running);
  signal?.throwIfAborted();
  const known = answers.get(key);
  if (known) return known;
  const start = firstSolution(problem);
  if (start.status === "settled") return start;

  const solving = runWorker({ problem, start, seconds }, signal);
  const ended: Promise<unknown> = Promise.allSettled([solving]).then(() => running.delete(ended));
  running.add(ended);
  await ended;
  const answer = answers.get(key) ?? (await solving);
  answers.set(key, answer);
  return answer;
}
