// Times one labelling run with 1 to 4 `envcurator worker` processes, a throwaway Postgres server and a slow endpoint.
import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { isActive } from "@/lib/contracts/jobs";
import { openDatabase } from "@/lib/server/db/client";
import { getJob } from "@/lib/server/services/jobs";
import { getLabelRun } from "@/lib/server/services/labelling";
import { startRun, taskOf, toolPool } from "@/test/labelling";
import { labelByTool, startModelEndpoint } from "@/test/model-endpoint";
import { startWorker } from "@/test/worker";
import { reportTarget } from "./report";

const TRAJECTORIES = 40;
const REPLY_MS = 1000;
const CALLS_AT_ONCE = 2;
const MOST_WORKERS = 4;

/** From the start of the run to its end, so that the time for workers to join counts. */
async function secondsToLabel(poolId: string, workers: number): Promise<number> {
  const endpoint = await startModelEndpoint({ chat: (request) => sleep(REPLY_MS, labelByTool(request)) });
  const settings = { labeller: "model", url: endpoint.url, model: "slow", concurrency: CALLS_AT_ONCE };
  const run = await startRun(poolId, {
    ...settings,
    perEnvironment: TRAJECTORIES,
    onlyUnlabelled: false,
    tokenCap: 1e9,
  });
  const start = performance.now();
  while (isActive(await getJob(run.job!.id))) await sleep(200);
  const seconds = (performance.now() - start) / 1000;
  await endpoint.stop();

  const counts = [
    (await getLabelRun(run.id)).done,
    endpoint.requests.length,
    new Set(endpoint.requests.map(taskOf)).size,
  ];
  if (counts.some((count) => count !== TRAJECTORIES) || endpoint.mostAtOnce > workers * CALLS_AT_ONCE) {
    throw new Error(`Labels, calls and distinct calls were ${counts.join(", ")}, with ${endpoint.mostAtOnce} at once.`);
  }
  return seconds;
}

async function measure(databaseUrl: string): Promise<void> {
  const database = await openDatabase({ dataDir: "", databaseUrl });
  const workers: Awaited<ReturnType<typeof startWorker>>[] = [];
  try {
    const poolId = await toolPool({ maze: Array(TRAJECTORIES).fill("walk") });
    let alone: number | undefined;
    while (workers.length < MOST_WORKERS) {
      workers.push(await startWorker({ DATABASE_URL: databaseUrl }));
      const seconds = await secondsToLabel(poolId, workers.length);
      alone ??= seconds;
      reportTarget({
        job: `Labelling with ${workers.length} of ${MOST_WORKERS} workers`,
        peer: "One worker",
        target: "",
        figure: `${(alone / seconds).toFixed(2)} times as fast (${(TRAJECTORIES / seconds).toFixed(1)} trajectories a second)`,
        met: null,
      });
    }
  } finally {
    await Promise.all(workers.map((worker) => worker.stop()));
    await database.close();
  }
}

if (process.env.TEST_DATABASE_URL) await measure(process.env.TEST_DATABASE_URL);
else {
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  process.exitCode = spawnSync("scripts/with-postgres.sh", again, { stdio: "inherit" }).status ?? 1;
}
