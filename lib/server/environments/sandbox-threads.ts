import { type BirpcReturn, createBirpc } from "birpc";
import { least } from "d3";
import type { Sandbox } from "@/lib/core/environments/contract-hooks";
import { EnvironmentError } from "@/lib/core/environments/environment";
import { messageOf } from "@/lib/core/problem";
import { startWorker } from "@/lib/server/start-worker";
import type { Outcome, SandboxCalls } from "./sandbox-worker";

/** Stated in docs/wrappers.md. */
const MAX_THREADS = 4;
const IDLE_MS = 60_000;

/** Next bundles its own copy of this module, and the cap on threads is for the whole process. */
function threads(): Set<SandboxThread> {
  const shared = globalThis as { envcuratorSandboxThreads?: Set<SandboxThread> };
  shared.envcuratorSandboxThreads ??= new Set();
  return shared.envcuratorSandboxThreads;
}

class SandboxThread {
  /** The code of each open sandbox. */
  readonly codes = new Map<number, string>();
  private opened = 0;
  private waiting = 0;
  private readonly worker = startWorker("lib/server/environments/sandbox-worker.ts", null);
  private readonly remote: BirpcReturn<SandboxCalls> = createBirpc<SandboxCalls>(
    {},
    {
      post: (message) => this.worker.postMessage(message),
      on: (listener) => this.worker.on("message", listener),
      timeout: -1,
      eventNames: ["close"],
    },
  );
  private readonly idleTimer = setTimeout(() => this.codes.size === 0 && this.end(), IDLE_MS).unref();

  constructor() {
    threads().add(this);
    this.worker.on("error", (error) => this.end(error));
    this.worker.once("exit", () => this.end());
  }

  add(code: string): number {
    this.codes.set(++this.opened, code);
    return this.opened;
  }

  remove(id: number): void {
    if (!this.codes.delete(id) || this.remote.$closed) return;
    void this.remote.close(id);
    this.idleTimer.refresh();
  }

  /** Only an awaited answer keeps a command alive. */
  async ask<Value>(call: (remote: SandboxCalls) => Promise<Outcome<Value>>): Promise<Outcome<Value>> {
    if (this.waiting++ === 0) this.worker.ref();
    try {
      return await call(this.remote);
    } catch (error) {
      return { fault: `its sandbox failed: ${messageOf(error)}` };
    } finally {
      if (--this.waiting === 0) this.worker.unref();
    }
  }

  private end(cause = new Error("its thread has ended.")): void {
    if (!threads().delete(this)) return;
    this.remote.$close(cause);
    void this.worker.terminate();
  }
}

/** The episodes of one piece of code share a thread, so that slow code keeps only itself waiting. */
function threadFor(code: string): SandboxThread {
  const own = [...threads()].find(({ codes }) => [...codes.values()].includes(code));
  if (own) return own;
  const calmest = least(threads(), ({ codes }) => codes.size);
  return calmest && (calmest.codes.size === 0 || threads().size >= MAX_THREADS) ? calmest : new SandboxThread();
}

function valueOrFault<Value>(outcome: Outcome<Value>): Value {
  if ("fault" in outcome) throw new EnvironmentError(outcome.fault);
  return outcome.value;
}

export async function openSandbox(code: string, seed: number): Promise<Sandbox> {
  const thread = threadFor(code);
  const id = thread.add(code);
  const opened = await thread.ask((remote) => remote.open(id, code, seed));
  if ("fault" in opened) thread.remove(id);
  return {
    hooks: valueOrFault(opened),
    call: async (hook, input) => valueOrFault(await thread.ask((remote) => remote.call(id, hook, input))),
    close: () => thread.remove(id),
  };
}
