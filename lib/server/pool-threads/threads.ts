import { hasEnvironments } from "@/lib/server/db/pool-lookup";
import { PoolThread } from "./pool-thread";

/** From this size on, loading a pool or selecting from it would keep everyone else waiting. */
export const LARGE_POOL = 5000;
const IDLE_MS = 30 * 60_000;
/** Beyond the most recently used, a thread is ended, and its memory freed, after a much shorter rest. */
const KEPT_THREADS = 2;
const SHORT_IDLE_MS = 60_000;

type FindThread = (poolId: string) => Promise<PoolThread | null>;

/** Next bundles its own copy of this module, and its routes must reach the threads that the server started. */
const shared = globalThis as { envcuratorFindThread?: FindThread };

/** Null where the caller should do the work itself: for a small pool, in a pool's own thread, or in a short command. */
export async function threadOf(poolId: string): Promise<PoolThread | null> {
  return (await shared.envcuratorFindThread?.(poolId)) ?? null;
}

export function hasPoolThreads(): boolean {
  return shared.envcuratorFindThread !== undefined;
}

/** From now on, each pool of at least `large` environments gets a thread when it is used. Returns how to stop. */
export function startPoolThreads(large = LARGE_POOL): () => Promise<void> {
  const threads = new Map<string, PoolThread>();

  function start(poolId: string): PoolThread {
    const thread = new PoolThread();
    threads.set(poolId, thread);
    void thread.ended.then(() => threads.get(poolId) === thread && threads.delete(poolId));
    return thread;
  }

  function endIdle(): void {
    const now = Date.now();
    const rests = [...threads].map(([poolId, thread]) => ({ poolId, thread, rest: now - (thread.idleSince ?? now) }));
    for (const [rank, { poolId, thread, rest }] of rests.sort((a, b) => a.rest - b.rest).entries()) {
      if (rest < (rank < KEPT_THREADS ? IDLE_MS : SHORT_IDLE_MS)) continue;
      threads.delete(poolId);
      void thread.end();
    }
  }

  shared.envcuratorFindThread = async (poolId) => {
    if (!threads.has(poolId) && !((await hasEnvironments(poolId, large)) && hasPoolThreads())) return null;
    return threads.get(poolId) ?? start(poolId);
  };
  const timer = setInterval(endIdle, SHORT_IDLE_MS).unref();
  return async () => {
    delete shared.envcuratorFindThread;
    clearInterval(timer);
    await Promise.all([...threads.values()].map((thread) => thread.end()));
  };
}
