import { setTimeout as sleep } from "node:timers/promises";
import type { JobStatus } from "@/lib/contracts/jobs";
import { InputError } from "@/lib/core/problem";
import { CRASH_NOTES, type JobEnding, type JobRow, LEASE_SECONDS, releaseJob, renewLease } from "@/lib/server/db/jobs";
import { HttpError } from "@/lib/server/errors";
import { type JobKind, JobPause } from "./kind";

const HEARTBEAT_MS = 500;

/** Runs a claimed job to its end or until it is stopped, renewing its lease meanwhile. */
export async function executeJob(kind: JobKind, row: JobRow, lease: string, shutdown: AbortSignal): Promise<void> {
  const state = { id: row.id, done: row.done, total: row.total };
  const [stop, interrupt, ended] = [new AbortController(), new AbortController(), new AbortController()];
  const stopAtOnce = (): void => {
    stop.abort();
    interrupt.abort();
  };
  shutdown.addEventListener("abort", stopAtOnce, { signal: ended.signal });
  if (shutdown.aborted) stopAtOnce();

  async function beat(): Promise<void> {
    const status = await renewLease(state, lease);
    if (status === null || status === "cancelled") stopAtOnce();
    else if (status !== "running") stop.abort();
  }

  async function keepLease(): Promise<void> {
    // A worker that cannot reach the database stops well before another may take over.
    const silence = setTimeout(stopAtOnce, (LEASE_SECONDS * 1000) / 2);
    while (await sleep(HEARTBEAT_MS, true, { signal: ended.signal }).catch(() => false)) {
      await beat().then(
        () => silence.refresh(),
        () => {},
      );
    }
    clearTimeout(silence);
  }

  const heartbeat = keepLease();
  let ending: JobEnding;
  let from: JobStatus[] = ["running"];
  try {
    const { id, poolId, subjectId, message } = row;
    // A job that kills the process would otherwise do so at every start.
    if (message === CRASH_NOTES.at(-1)) throw new JobPause(message);
    const result = await kind.run(
      { id, poolId, subjectId, input: kind.input.parse(row.input) },
      {
        signal: stop.signal,
        interrupt: interrupt.signal,
        progress: (done, total = state.total) => Object.assign(state, { done, total }),
      },
    );
    ending = { status: "done", result: kind.result.parse(result) };
    // A pause that came too late leaves nothing to resume.
    from = ["running", "paused"];
  } catch (error) {
    ending = stop.signal.aborted ? { status: "queued" } : endingOf(error);
  }
  ended.abort();
  await heartbeat;
  await releaseJob(state, lease, from, ending);
}

function endingOf(error: unknown): JobEnding {
  if (error instanceof JobPause) return { status: "paused", message: error.message };
  if (error instanceof InputError || error instanceof HttpError) return { status: "failed", message: error.message };
  console.error(error);
  return { status: "failed", message: "Something went wrong in the server. Its log has the details." };
}
