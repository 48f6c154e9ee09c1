// The server with 100,000 environments: how long other requests wait while it works, and what its pages and methods cost.
import { setTimeout as sleep } from "node:timers/promises";
import { groups, max, quantile } from "d3";
import { timeTasks } from "./large-pool-tasks";
import { reportTarget } from "./report";
import { withServedPools } from "./served-pool";

const BUDGET = 100;
const PROBE_EVERY_MS = 20;
const IDLE_MS = 3000;
const PAGES = [
  "environments",
  "environments?sort=coreAbilities",
  "environments?search=ability_19",
  "environment?id=env-000123",
  "abilities",
  "ability?name=ability_1",
  "ability-graph",
  "map",
  "facets",
  "outcomes",
  "vocabulary/abilities",
];

await withServedPools([200, 100_000], async (server, [small, large]) => {
  async function ask(path: string, json?: unknown): Promise<{ milliseconds: number; text: string }> {
    const started = performance.now();
    const response = await server.api(path, { json });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path}: ${text}`);
    return { milliseconds: performance.now() - started, text };
  }

  /** The times of the health check and of a small pool's table, asked in turn for as long as the work lasts. */
  async function probeDuring(work: Promise<unknown>): Promise<number[]> {
    const times: number[] = [];
    const over = work.then(() => true);
    do {
      for (const path of ["/health", `/pools/${small}/environments`]) times.push((await ask(path)).milliseconds);
    } while (!(await Promise.race([over, sleep(PROBE_EVERY_MS, false)])));
    return times;
  }

  const select = (settings: object): Promise<unknown> =>
    ask(`/pools/${large}/selections/preview?listed=200`, { settings: { budget: BUDGET, ...settings } });
  const report = (job: string, peer: string, figure: string): void =>
    reportTarget({ job, peer, target: "", figure, met: null });

  await probeDuring(sleep(IDLE_MS));
  const idle = quantile(await probeDuring(sleep(IDLE_MS)), 0.95)!;
  const works = {
    "the first load": () => ask(`/pools/${large}`),
    "five selections": async () => {
      for (const coreFrequency of [0.55, 0.6, 0.65, 0.7]) await select({ profile: { coreFrequency } });
      await select({ method: "representative" });
    },
  };
  for (const [name, work] of Object.entries(works)) {
    const started = performance.now();
    const times = await probeDuring(work());
    const [p95, seconds] = [quantile(times, 0.95)!, (performance.now() - started) / 1000];
    report(
      `Other requests during ${name} at 100,000 (${seconds.toFixed(1)} s)`,
      "The same requests when idle",
      `${p95.toFixed(0)} ms (p95), ${(p95 / idle).toFixed(1)} times idle; longest ${max(times)!.toFixed(0)} ms`,
    );
  }

  const answers = [];
  for (const page of PAGES) answers.push({ page, ...(await ask(`/pools/${large}/${page}`)) });
  const slowest = answers.reduce((a, b) => (b.milliseconds > a.milliseconds ? b : a));
  const largest = answers.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  report(
    `${PAGES.length} pages' data at 100,000, each asked for the first time`,
    "",
    `Slowest ${slowest.milliseconds.toFixed(0)} ms (${slowest.page}), largest ${Math.round(largest.text.length / 1000)} kB (${largest.page})`,
  );

  for (const [group, timings] of groups(await timeTasks(server, large!), ({ group }) => group)) {
    report(
      `${group}, at 100,000`,
      "",
      timings.map(({ name, seconds }) => `${name} ${seconds.toFixed(1)} s`).join("; "),
    );
  }
});
