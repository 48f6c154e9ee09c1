import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { ask } from "./api-client";
import { makeDataDir } from "./data-dir";
import { removeFolder } from "./folders";
import { childrenOf, NO_POSTGRES, sql, TestPostgres } from "./postgres";
import { startServer, type TestServer } from "./server";
import { startWorker } from "./worker";
import { TASKS, Workload } from "./workload";

/** Each round kills five times: every victim once. `npm run soak` asks for ten. */
const ROUNDS = Number(process.env.CRASH_ROUNDS ?? 1);
const SEED = Number(process.env.CRASH_SEED ?? 1);
const PATIENT = { timeout: ROUNDS * 600_000 };

interface Victim {
  kill(): Promise<unknown>;
  revive(): Promise<unknown>;
}

async function strikeInTurn(server: TestServer, victims: Record<string, Victim>) {
  const named = Object.entries(victims);
  const moment = fc.noBias(fc.tuple(fc.integer({ min: 1, max: TASKS / 2 }), fc.nat(60)));
  const workloads: Workload[] = [];
  for (const [turn, [call, delay]] of fc.sample(moment, { seed: SEED, numRuns: ROUNDS * named.length }).entries()) {
    const [name, victim] = named[turn % named.length];
    const workload = new Workload(server);
    await workload.start(call);
    await sleep(delay);
    await victim.kill();
    await workload.stop();
    await victim.revive();
    await workload.verify().catch((cause) => {
      throw new Error(`After kill ${turn + 1}, of the ${name}. The server said:\n${server.output}`, { cause });
    });
    workloads.push(workload);
    if (ROUNDS > 1) console.log(`Kill ${turn + 1}, of the ${name}: nothing lost or doubled.`);
  }
  for (const workload of workloads) await workload.audit();
}

it("loses and doubles nothing when the server or the embedded database is killed", PATIENT, async () => {
  const server = await startServer({ dataDir: await makeDataDir() });
  onTestFinished(() => server.dispose().then(() => removeFolder(server.dataDir)));
  await strikeInTurn(server, {
    server: { kill: () => server.kill(), revive: () => server.start() },
    "embedded database": {
      async kill() {
        const [database] = childrenOf(server.pid);
        process.kill(database, "SIGKILL");
        expect(await server.exited).toBe(1);
        expect(server.output).toContain("The embedded database stopped");
      },
      revive: () => server.start(),
    },
  });
});

it("loses and doubles nothing when a lab's server, worker or Postgres is killed", PATIENT, async ({ skip }) => {
  skip(Boolean(NO_POSTGRES), NO_POSTGRES || undefined);
  const postgres = await new TestPostgres().start();
  onTestFinished(() => postgres.dispose());
  const env = { DATABASE_URL: postgres.url };
  const server = await startServer({ env, flags: ["--no-jobs"] });
  onTestFinished(() => server.dispose());
  let worker = await startWorker(env);
  onTestFinished(() => worker.stop());
  const { token } = await ask(server, "/read-tokens", { json: { name: "Reader" } });

  await strikeInTurn(server, {
    server: { kill: () => server.kill(), revive: () => server.start() },
    worker: {
      kill: () => worker.stop("SIGKILL"),
      async revive() {
        worker = await startWorker(env);
        // Stands in for the minute that the dead worker's lease would take to lapse.
        await sql(postgres.url, `UPDATE "Job" SET "heartbeatAt" = "heartbeatAt" - interval '1 minute'`);
      },
    },
    // The server and the worker run on, and must recover by themselves.
    "Postgres server": {
      async kill() {
        await postgres.kill();
        const asReader = { headers: { authorization: `Bearer ${token}` } };
        for (const [path, init] of [
          ["/health"],
          ["/pools"],
          ["/pools", { json: { name: "New" } }],
          ["/pools", asReader],
          ["/backup"],
        ]) {
          await expect(ask(server, path, init)).rejects.toThrow("503: The database cannot be reached");
        }
      },
      revive: () => postgres.start(),
    },
  });
});
