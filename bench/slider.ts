import { cpus } from "node:os";
import { quantile } from "d3";
import type { SelectionRun } from "@/lib/contracts/selections";
import { referenceAes } from "@/test/reference-aes";
import { startServer } from "@/test/server";
import { asSafetensors, syntheticPool } from "./synthetic-pool";

const CHANGES = 200;
const BUDGET = 30;

const pool = syntheticPool({ environments: 200, abilities: 72, width: 1024 });
const server = await startServer();

async function ask<Answer>(path: string, init?: Parameters<typeof server.api>[1]): Promise<Answer> {
  const response = await server.api(path, init);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function millisecondsOf(work: (step: number) => Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  for (let step = 0; step < CHANGES; step++) {
    const started = performance.now();
    await work(step);
    times.push(performance.now() - started);
  }
  return times;
}

try {
  const { id: poolId } = await ask<{ id: string }>("/pools", { json: { name: "Synthetic" } });
  const { id: importId } = await ask<{ id: string }>(`/pools/${poolId}/imports`, { method: "POST" });
  const log = pool.trajectories.map((episode) => JSON.stringify(episode)).join("\n");
  await ask(`/imports/${importId}/file?name=log.jsonl`, { method: "PUT", body: log });
  await ask(`/imports/${importId}/file?name=g.safetensors`, { method: "PUT", body: asSafetensors(pool.gradients) });
  await ask(`/imports/${importId}/commit`, { json: {} });
  const preview = (settings: object): Promise<SelectionRun> =>
    ask(`/pools/${poolId}/selections/preview`, { json: { settings: { budget: BUDGET, ...settings } } });

  const expected = referenceAes({ ...pool, heldOut: [] }, { weights: [1, 1, 1], budget: BUDGET, pins: [], bans: [] });
  const { selected } = (await preview({})).result;
  if (selected.some((pick, rank) => pick.environment !== expected.picks[rank]?.environment)) {
    throw new Error("The server and the plain implementation picked different environments.");
  }

  // No two steps share a value, so no answer comes from a cache.
  const cases: Record<string, (step: number) => Promise<unknown>> = {
    "weight slider": (step) => preview({ weights: { redundancy: (3 * step) / CHANGES } }),
    "threshold slider": (step) => preview({ profile: { coreFrequency: 0.3 + (0.4 * step) / CHANGES } }),
  };
  console.log(`200 synthetic environments, budget ${BUDGET}, on ${cpus().length} × ${cpus()[0]?.model}`);
  const floor = quantile(await millisecondsOf(() => ask("/health")), 0.95)!;
  console.log(`empty request: p95 ${floor.toFixed(1)} ms`);
  for (const [name, work] of Object.entries(cases)) {
    const times = await millisecondsOf(work);
    const [median, p95] = [quantile(times, 0.5)!, quantile(times, 0.95)!];
    console.log(
      `${name}: median ${median.toFixed(1)} ms, p95 ${p95.toFixed(1)} ms, ${(p95 / floor).toFixed(1)} times an empty request`,
    );
  }
} finally {
  await server.dispose();
}
