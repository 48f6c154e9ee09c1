import { type BirpcReturn, createBirpc } from "birpc";
import { connectionPool } from "@/lib/server/db/client";
import { openRelay } from "@/lib/server/db/relay";
import type { JobContext } from "@/lib/server/jobs/kind";
import { wakeJob } from "@/lib/server/jobs/queue";
import { takeSolverTurn } from "@/lib/server/solver/solver-turns";
import { startWorker } from "@/lib/server/start-worker";
import type { JobOutcome, JobTask, MainCalls, PlainResponse, RequestTask, StopSignal, ThreadCalls } from "./calls";
import { type StopFlag, stopFlagOf } from "./stop-flag";

type Caller = Partial<Pick<JobContext, StopSignal | "progress">> & { chunks?: AsyncIterator<Uint8Array> };

/** The main thread's handle on the thread that holds one large pool in memory. */
export class PoolThread {
  /** Settles once the thread is gone and has given back its connections. */
  readonly ended: Promise<void>;
  private lastUsed = Date.now();
  private calls = 0;
  private readonly callers = new Map<number, Caller>();
  private readonly worker = startWorker("app/api/pool-worker.ts", { connections: connectionPool().options.max });
  private readonly remote: BirpcReturn<ThreadCalls, MainCalls>;

  constructor() {
    const { relay, close } = openRelay();
    const solverTurns: (() => void)[] = [];
    this.remote = createBirpc<ThreadCalls, MainCalls>(
      {
        ...relay,
        wakeJob,
        takeSolverTurn: async () => {
          const end = await takeSolverTurn();
          if (this.remote.$closed) end();
          else solverTurns.push(end);
        },
        endSolverTurn: () => solverTurns.pop()?.(),
        progress: (call, done, total) => this.callers.get(call)?.progress?.(done, total),
        nextChunk: async (call) =>
          (await this.callers
            .get(call)
            ?.chunks?.next()
            .then(
              ({ value }) => ({ chunk: value ?? null }),
              ({ message }: Error) => ({ refusal: message }),
            )) ?? { refusal: "The request is over." },
      },
      {
        post: (message) => this.worker.postMessage(message),
        on: (listener) => this.worker.on("message", listener),
        timeout: -1,
        eventNames: ["stop"],
      },
    );
    let cause: unknown;
    this.worker.on("error", (error) => {
      cause = error;
    });
    this.ended = new Promise((resolve) => this.worker.once("exit", resolve)).then(() => {
      this.remote.$close(new Error("A pool's thread has ended.", { cause }));
      for (const end of solverTurns.splice(0)) end();
      return close();
    });
  }

  /** Null while it is at work. */
  get idleSince(): number | null {
    return this.callers.size > 0 ? null : this.lastUsed;
  }

  answer(task: RequestTask, signal: AbortSignal, bytes?: AsyncIterable<Uint8Array>): Promise<PlainResponse> {
    return this.serve({ signal, chunks: bytes?.[Symbol.asyncIterator]() }, (call, stopped) =>
      this.remote.answer(call, task, stopped),
    );
  }

  runJob(task: JobTask, context: Caller): Promise<JobOutcome> {
    return this.serve(context, (call, stopped) => this.remote.runJob(call, task, stopped));
  }

  async end(): Promise<void> {
    await this.worker.terminate();
    await this.ended;
  }

  private async serve<Result>(
    caller: Caller,
    start: (call: number, stopped: StopFlag) => Promise<Result>,
  ): Promise<Result> {
    caller.signal?.throwIfAborted();
    const call = ++this.calls;
    const over = new AbortController();
    this.callers.set(call, caller);
    for (const which of ["signal", "interrupt"] as const) {
      caller[which]?.addEventListener("abort", () => void this.remote.stop(call, which), { signal: over.signal });
    }
    try {
      return await start(call, stopFlagOf(caller.signal, over.signal));
    } finally {
      over.abort();
      this.callers.delete(call);
      this.lastUsed = Date.now();
      void caller.chunks?.return?.();
    }
  }
}
