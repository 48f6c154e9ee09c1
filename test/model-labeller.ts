import { beforeEach, expect, vi } from "vitest";
import { labelByTool, type ScriptedEndpoint, startModelEndpoint } from "./model-endpoint";

/** The running test's own endpoint, in a file that calls `useModelEndpoint`. */
export let served: ScriptedEndpoint;

export function useModelEndpoint(): void {
  beforeEach(async () => {
    served = await startModelEndpoint();
    return async () => {
      vi.unstubAllEnvs();
      await served.stop();
    };
  });
}

export function byModel(settings: object = {}): object {
  return { labeller: "model", url: served.url, model: "scripted", concurrency: 1, ...settings };
}

export function requestsReach(count: number): Promise<void> {
  return expect.poll(() => served.requests.length, { timeout: 30_000 }).toBe(count);
}

/** Holds every reply back until the function returned is called. */
export function gate(usage: [number, number] = [100, 10]): () => void {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  served.script.chat = (request) => opened.then(() => ({ content: labelByTool(request), usage }));
  return open;
}
