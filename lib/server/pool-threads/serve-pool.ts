import { parentPort, workerData } from "node:worker_threads";
import { createBirpc } from "birpc";
import type { Endpoint } from "@/lib/contracts/endpoint";
import { InputError } from "@/lib/core/problem";
import { adoptPool } from "@/lib/server/db/client";
import { queueForConnection } from "@/lib/server/db/connection-turns";
import { troubleOf } from "@/lib/server/db/failures";
import { relayedPool } from "@/lib/server/db/relay";
import { BadRequestError, HttpError } from "@/lib/server/errors";
import type { RouteHandler, RouteInput } from "@/lib/server/http/route";
import { JOB_KINDS } from "@/lib/server/job-kinds";
import { JobPause } from "@/lib/server/jobs/kind";
import { sendWakesTo } from "@/lib/server/jobs/queue";
import { borrowSolverTurns } from "@/lib/server/solver/solver-turns";
import type { JobOutcome, JobTask, MainCalls, PlainResponse, RequestTask, StopSignal, ThreadCalls } from "./calls";
import { controllerWatching, type StopFlag } from "./stop-flag";

type Signals = Record<StopSignal, AbortSignal>;

/** Runs in a pool's thread, and does the work that the main thread sends. `loadRoute` takes an endpoint's path. */
export function servePool(loadRoute: (path: string) => Promise<Record<string, RouteHandler>>): void {
  const stops = new Map<number, Record<StopSignal, AbortController>>();
  const main = createBirpc<MainCalls, ThreadCalls>(
    {
      answer: (call, task, stopped) => stoppable(call, stopped, (signals) => answer(call, task, signals)),
      runJob: (call, task, stopped) => stoppable(call, stopped, (signals) => runJob(call, task, signals)),
      stop: (call, which) => stops.get(call)?.[which].abort(),
    },
    {
      post: (message) => parentPort!.postMessage(message),
      on: (listener) => parentPort!.on("message", listener),
      timeout: -1,
      eventNames: ["progress", "releaseConnection", "endSolverTurn"],
    },
  );
  adoptPool(relayedPool(main, workerData.connections));
  if (workerData.connections === 1) queueForConnection();
  sendWakesTo(main.wakeJob);
  borrowSolverTurns(async () => {
    await main.takeSolverTurn();
    return () => void main.endSolverTurn();
  });

  async function stoppable<Result>(
    call: number,
    stopped: StopFlag,
    work: (signals: Signals) => Promise<Result>,
  ): Promise<Result> {
    const [signal, interrupt] = [controllerWatching(stopped), new AbortController()];
    stops.set(call, { signal, interrupt });
    try {
      return await work({ signal: signal.signal, interrupt: interrupt.signal });
    } finally {
      stops.delete(call);
    }
  }

  async function* chunksOf(call: number): AsyncIterable<Uint8Array> {
    for (;;) {
      const next = await main.nextChunk(call);
      if ("refusal" in next) throw new BadRequestError(next.refusal);
      if (next.chunk === null) return;
      yield next.chunk;
    }
  }

  async function answer(
    call: number,
    { method, path, input }: RequestTask,
    { signal }: Signals,
  ): Promise<PlainResponse> {
    const { endpoint, respond } = (await loadRoute(path))[method]!;
    const bytes = endpoint.body === "bytes" && { body: chunksOf(call) };
    const response = await respond({ ...input, ...bytes, signal } as RouteInput<Endpoint>);
    return { status: response.status, headers: [...response.headers], body: await response.arrayBuffer() };
  }

  async function runJob(call: number, { kind, part, job, lease }: JobTask, signals: Signals): Promise<JobOutcome> {
    const progress = (done: number, total?: number | null): void => void main.progress(call, done, total);
    try {
      const result = await JOB_KINDS.find(({ name }) => name === kind)![part]!(job, { ...signals, lease, progress });
      return { result };
    } catch (error) {
      if (error instanceof JobPause) return { pause: error.message };
      if (error instanceof InputError || error instanceof HttpError) return { refusal: error.message };
      const trouble = troubleOf(error);
      if (trouble) return { trouble };
      // Node 20 cannot clone the reason of an abort.
      throw signals.signal.aborted ? new Error("The job was stopped.") : error;
    }
  }
}
