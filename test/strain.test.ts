import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { describe, expect, it, onTestFinished } from "vitest";
import { ask, importThrough, runRecords } from "./api-client";
import { makeDataDir } from "./data-dir";
import { removeFolder } from "./folders";
import { childrenOf, NO_POSTGRES, TestPostgres } from "./postgres";
import { startServer } from "./server";
import { episodeLog } from "./workload";

const USERS = 20;
const LOG_SEGMENT_BYTES = 16 * 2 ** 20;
const NO_PRLIMIT = spawnSync("prlimit", ["--version"]).error && "prlimit is not installed";

/** Makes writes fail past this size, as on a full disk. Unlike a small file system, it needs no privileges. */
function limitFileSize(pids: number[], bytes: number | "unlimited", options = {}) {
  for (const pid of pids) {
    const { status, stderr } = spawnSync("prlimit", [`--pid=${pid}`, `--fsize=${bytes}:`], options);
    // A connection's process may have just ended.
    if (status !== 0) expect(String(stderr)).toContain("No such process");
  }
}

async function embedded() {
  const server = await startServer({ dataDir: await makeDataDir() });
  onTestFinished(() => server.dispose().then(() => removeFolder(server.dataDir)));
  return { server, limit: (bytes) => limitFileSize(childrenOf(server.pid), bytes) };
}

async function onPostgres() {
  const postgres = await new TestPostgres().start();
  onTestFinished(() => postgres.dispose());
  async function addServer() {
    const server = await startServer({ env: { DATABASE_URL: postgres.url } });
    onTestFinished(() => server.dispose());
    return server;
  }
  return {
    server: await addServer(),
    addServer,
    limit: (bytes) => limitFileSize([postgres.pid, ...childrenOf(postgres.pid)], bytes, postgres.options),
  };
}

describe.for([
  { name: "the embedded database", start: embedded, missing: false },
  { name: "a Postgres server", start: onPostgres, missing: NO_POSTGRES },
])("on $name", { timeout: 400_000 }, ({ start, missing }) => {
  it("serves 20 users at once, with nothing lost, doubled or overwritten", async ({ skip }) => {
    if (missing) skip(missing);
    const { server, addServer } = await start();
    // On Postgres they are spread over two web processes, and each user goes on at the other one.
    const servers = [server, (await addServer?.()) ?? server];
    const { id, version } = await ask(server, "/pools", { json: { name: "Shared" } });
    const record = runRecords("shared");
    async function work(user: number) {
      const [first, next] = user % 2 === 0 ? servers : servers.toReversed();
      await importThrough(first, id, { "tags.csv": `environment,ability\nenv-${user},skill-${user}\n` });
      await ask(first, "/runs/events", { json: { events: [record(0), record(user + 1)] } });
      const { environments } = await ask(next, `/pools/${id}/environments`);
      expect(environments.map(({ id }) => id)).toContain(`env-${user}`);
      await ask(next, `/pools/${id}/selections`, { json: { name: `By ${user}`, settings: {} } });
      const json = { version, name: `By ${user}` };
      return (await next.api(`/pools/${id}`, { method: "PATCH", json })).status;
    }
    const renames = await Promise.all(Array.from({ length: USERS }, (_, user) => work(user)));
    expect(renames.toSorted()).toEqual([200, ...Array(USERS - 1).fill(409)]);
    expect(await ask(server, `/pools/${id}`)).toMatchObject({
      name: `By ${renames.indexOf(200)}`,
      environments: USERS,
    });
    expect((await ask(server, `/pools/${id}/selections`)).selections).toHaveLength(USERS);
    expect(await ask(server, "/runs/shared")).toMatchObject({
      run: { records: USERS + 1 },
      counts: { sampled: USERS },
    });
  });

  it("says that the disk is full, keeps what it had, and goes on once there is room", async ({ skip }) => {
    if (missing || NO_PRLIMIT) skip(missing || NO_PRLIMIT);
    const { server, limit } = await start();
    const { id } = await ask(server, "/pools", { json: { name: "Tight" } });
    await importThrough(server, id, { "small.jsonl": episodeLog("maze", 3) });
    limit(LOG_SEGMENT_BYTES);
    const large = { "large.jsonl": randomBytes(LOG_SEGMENT_BYTES) };
    await expect(importThrough(server, id, large)).rejects.toThrow("507: The database's disk is full");
    expect(await ask(server, `/pools/${id}`)).toMatchObject({ trajectories: 3 });
    limit("unlimited");
    await importThrough(server, id, { "more.jsonl": episodeLog("lake", 4, () => randomBytes(50_000).toString("hex")) });
    expect(await ask(server, `/pools/${id}`)).toMatchObject({ trajectories: 7 });
  });
});

it("stops with the cause when the embedded database cannot write its log, and loses nothing", {
  timeout: 400_000,
}, async ({ skip }) => {
  if (NO_PRLIMIT) skip(NO_PRLIMIT);
  const { server, limit } = await embedded();
  await ask(server, "/pools", { json: { name: "Kept" } });
  limit(0);
  await expect(ask(server, "/pools", { json: { name: "Refused" } })).rejects.toThrow();
  expect(await server.exited).toBe(1);
  expect(server.output).toMatch(/The embedded database stopped.*could not write.*Free some space/s);
  await server.start();
  expect((await ask(server, "/pools")).pools).toMatchObject([{ name: "Kept" }]);
});
