import { parentPort } from "node:worker_threads";
import { createBirpc } from "birpc";
import type { Json } from "@/lib/core/curriculum/curriculum";
import type { Hook } from "@/lib/core/environments/contract-hooks";
import { EnvironmentError } from "@/lib/core/environments/environment";
import { loadSandbox, type QuickJsSandbox } from "./sandbox";

/** An error loses its class between threads, so a fault of the code travels as text. */
export type Outcome<Value> = { value: Value } | { fault: string };

export interface SandboxCalls {
  open(id: number, code: string, seed: number): Promise<Outcome<Hook[]>>;
  call(id: number, hook: Hook, input: Json): Promise<Outcome<Json>>;
  close(id: number): void;
}

const sandboxes = new Map<number, QuickJsSandbox>();

async function outcomeOf<Value>(work: () => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof EnvironmentError) return { fault: error.message };
    throw error;
  }
}

createBirpc<object, SandboxCalls>(
  {
    open: (id, code, seed) =>
      outcomeOf(async () => {
        const sandbox = await loadSandbox(code, seed);
        sandboxes.set(id, sandbox);
        return sandbox.hooks;
      }),
    call: (id, hook, input) => outcomeOf(() => sandboxes.get(id)!.call(hook, input)),
    close: (id) => void sandboxes.delete(id),
  },
  { post: (message) => parentPort!.postMessage(message), on: (listener) => parentPort!.on("message", listener) },
);
