import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { claimJob, dropAllLeases, listClaimableJobs } from "@/lib/server/db/jobs";
import { executeJob } from "./execute";
import type { JobKind } from "./kind";
import { openQueue, wakeJob } from "./queue";

const SWEEP_EVERY_MS = 5000;

/**
 * Runs jobs of these kinds, side by side. The function returned stops them and leaves them to resume.
 * `alone` says that no other process uses the database, so that any lease found at the start is a dead one's.
 */
export async function startWorkers(
  kinds: readonly JobKind[],
  { alone = !process.env.DATABASE_URL } = {},
): Promise<() => Promise<void>> {
  const byName = new Map(kinds.map((kind) => [kind.name, kind]));
  const names = [...byName.keys()];
  const running = new Map<string, Promise<void>>();
  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);

  async function claimAndRun(jobId: string): Promise<void> {
    const lease = randomUUID();
    // It is claimed again in case it was resumed while it was stopping.
    while (!shutdown.signal.aborted) {
      const row = await claimJob(jobId, names, lease);
      if (!row) return;
      await executeJob(byName.get(row.kind)!, row, lease, shutdown.signal);
    }
  }

  async function take(jobId: string): Promise<void> {
    if (running.has(jobId)) return;
    const work = claimAndRun(jobId).catch(console.error);
    running.set(
      jobId,
      work.finally(() => running.delete(jobId)),
    );
  }

  async function sweep(): Promise<void> {
    for (const jobId of await listClaimableJobs(names)) await wakeJob(jobId);
  }

  if (alone) await dropAllLeases();
  const closeQueue = await openQueue(take);
  await sweep();
  const timer = setInterval(() => sweep().catch(console.error), SWEEP_EVERY_MS);
  return async () => {
    clearInterval(timer);
    shutdown.abort();
    await closeQueue();
    await Promise.all(running.values());
  };
}
