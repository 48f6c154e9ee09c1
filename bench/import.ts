// Times an import of logs into a throwaway Postgres server against psql's \copy. The argument is the size in MB.
import { execFile, spawnSync } from "node:child_process";
import { createReadStream, createWriteStream, readFileSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import { makeTempFolder, removeFolder } from "@/test/folders";
import { BIN, startServer, type TestServer } from "@/test/server";
import { reportTarget } from "./report";
import { syntheticLog } from "./synthetic-log";

const run = promisify(execFile);
const PRINT_STATUS_AT_EXIT = `data:text/javascript,import { readFileSync } from "node:fs";
  process.on("exit", () => console.error(readFileSync("/proc/self/status", "utf8")))`;

interface Measure {
  seconds: number;
  peakMegabytes: number | null;
}

function peakOf(processStatus: string): number {
  return Math.round((Number(/VmHWM:\s*(\d+)/.exec(processStatus)![1]) * 1024) / 1e6);
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function psql(url: string, ...commands: string[]): Promise<string> {
  const flags = ["--no-psqlrc", "--quiet", "--tuples-only", "--set=ON_ERROR_STOP=1"];
  return (await run("psql", [url, ...flags, ...commands.map((command) => `--command=${command}`)])).stdout.trim();
}

async function copy(url: string, log: string, compression: string): Promise<Measure> {
  await psql(url, `CREATE TABLE "Trajectory" (line jsonb COMPRESSION ${compression})`);
  // With a quote and a separator that JSON never holds, each line is one value and its backslashes stay.
  const command = `\\copy "Trajectory" FROM '${log}' (FORMAT csv, QUOTE E'\\x01', DELIMITER E'\\x02')`;
  return { seconds: await secondsOf(() => psql(url, command)), peakMegabytes: null };
}

async function importByCommand(url: string, log: string, dataDir: string): Promise<Measure> {
  const args = ["--import", PRINT_STATUS_AT_EXIT, BIN, "import", log, "--pool", "Bench", "--data-dir", dataDir];
  let status = "";
  const seconds = await secondsOf(async () => {
    status = (await run(process.execPath, args, { env: { ...process.env, DATABASE_URL: url } })).stderr;
  });
  return { seconds, peakMegabytes: peakOf(status) };
}

/** Node's fetch would keep a copy of the whole upload, and give up on an answer after five minutes. */
async function call(
  server: TestServer,
  method: string,
  path: string,
  body: string[] | AsyncIterable<Buffer>,
): Promise<{ id: string }> {
  const headers = { authorization: `Bearer ${server.token}`, connection: "close" };
  const sending = request(`${server.url}/api/v1${path}`, { method, headers });
  const answered = new Promise<IncomingMessage>((resolve) => sending.once("response", resolve));
  await pipeline(body, sending);
  const response = await answered;
  const answer = (await json(response)) as { id: string };
  if (response.statusCode! >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(answer)}`);
  return answer;
}

async function importByDashboard(url: string, log: string, dataDir: string): Promise<Measure> {
  const server = await startServer({ dataDir, env: { DATABASE_URL: url } });
  try {
    const pool = await call(server, "POST", "/pools", ['{"name": "Bench"}']);
    const { id } = await call(server, "POST", `/pools/${pool.id}/imports`, []);
    const seconds = await secondsOf(async () => {
      await call(server, "PUT", `/imports/${id}/file?name=log.jsonl`, createReadStream(log));
      await call(server, "POST", `/imports/${id}/preview`, ["{}"]);
      await call(server, "POST", `/imports/${id}/commit`, ["{}"]);
    });
    return { seconds, peakMegabytes: peakOf(readFileSync(`/proc/${server.pid}/status`, "utf8")) };
  } finally {
    await server.dispose();
  }
}

async function compare(serverUrl: string, megabytes: number, folder: string): Promise<void> {
  const log = join(folder, "log.jsonl");
  let episodes = 0;
  await pipeline(function* () {
    for (const line of syntheticLog(megabytes * 1e6)) {
      episodes++;
      yield line;
    }
  }, createWriteStream(log));

  async function inNewDatabase(measure: (url: string) => Promise<Measure>): Promise<Measure> {
    const url = new URL(serverUrl);
    url.pathname = "envcurator_bench";
    await psql(serverUrl, "CREATE DATABASE envcurator_bench", "CHECKPOINT");
    const measured = await measure(url.href);
    const stored = Number(await psql(url.href, 'SELECT count(*) FROM "Trajectory"'));
    if (stored !== episodes) throw new Error(`${stored} of ${episodes} episodes were stored.`);
    await psql(serverUrl, "DROP DATABASE envcurator_bench WITH (FORCE)");
    return measured;
  }

  const peer = await inNewDatabase((url) => copy(url, log, "default"));
  const rows = {
    "psql \\copy into jsonb": peer,
    "psql \\copy into jsonb, with lz4": await inNewDatabase((url) => copy(url, log, "lz4")),
    "envcurator import": await inNewDatabase((url) => importByCommand(url, log, folder)),
    "upload, preview and commit": await inNewDatabase((url) => importByDashboard(url, log, folder)),
  };
  console.log(`Importing ${megabytes} MB of logs (${episodes} episodes) into a Postgres server`);
  console.table(
    Object.entries(rows).map(([job, { seconds, peakMegabytes }]) => ({
      job,
      seconds: Number(seconds.toFixed(1)),
      "over psql's": Number((seconds / peer.seconds).toFixed(2)),
      ...(peakMegabytes !== null && { "peak MB": peakMegabytes }),
    })),
  );
  for (const [job, { seconds, peakMegabytes }] of Object.entries(rows)) {
    if (peakMegabytes === null) continue;
    reportTarget({
      job: `Importing ${megabytes} MB of logs (${job})`,
      peer: "psql \\copy into jsonb",
      target: "At most 2 times its time, in under 500 MB",
      figure: `${(seconds / peer.seconds).toFixed(2)} times, ${peakMegabytes} MB`,
      met: seconds <= 2 * peer.seconds && peakMegabytes < 500,
    });
  }
}

const megabytes = Number(process.argv[2] ?? 1000);
if (!(megabytes > 0)) throw new Error(`The size is a number of megabytes, not "${process.argv[2]}".`);
if (process.env.TEST_DATABASE_URL) {
  const folder = makeTempFolder();
  await compare(process.env.TEST_DATABASE_URL, megabytes, folder).finally(() => removeFolder(folder));
} else {
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  process.exitCode = spawnSync("scripts/with-postgres.sh", again, { stdio: "inherit" }).status ?? 1;
}
