// Moves a pool of logs from a throwaway Postgres server to the embedded database and back. The argument is its size in MB.
import { spawn, spawnSync } from "node:child_process";
import { createWriteStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { makeTempFolder, removeFolder } from "@/test/folders";
import { sql } from "@/test/postgres";
import { BIN } from "@/test/server";
import { syntheticLog } from "./synthetic-log";

const readProc = (pid: number, name: string): Promise<string> =>
  readFile(`/proc/${pid}/${name}`, "utf8").catch(() => "");

async function peakMegabytes(pid: number): Promise<number> {
  return Math.round((Number(/VmHWM:\s*(\d+)/.exec(await readProc(pid, "status"))?.[1] ?? 0) * 1024) / 1e6);
}

/** The embedded database is a child of the command. */
async function measure(args: string[], databaseUrl: string): Promise<Record<string, number>> {
  const env = { ...process.env, DATABASE_URL: databaseUrl };
  const command = spawn(process.execPath, [BIN, ...args], { env, stdio: ["ignore", "ignore", "inherit"] });
  const [start, pid] = [performance.now(), command.pid!];
  let [own, embedded] = [0, 0];
  for (; command.exitCode === null && command.signalCode === null; await sleep(50)) {
    own = Math.max(own, await peakMegabytes(pid));
    const child = Number.parseInt(await readProc(pid, `task/${pid}/children`), 10);
    if (child) embedded = Math.max(embedded, await peakMegabytes(child));
  }
  if (command.exitCode !== 0) throw new Error(`envcurator ${args[0]} failed.`);
  const seconds = Number(((performance.now() - start) / 1000).toFixed(1));
  return { seconds, "command's peak MB": own, ...(embedded > 0 && { "embedded database's peak MB": embedded }) };
}

async function roundTrip(url: string, megabytes: number, folder: string): Promise<void> {
  const [log, file] = [join(folder, "log.jsonl"), join(folder, "all.backup")];
  const dataDir = ["--data-dir", join(folder, "data")];
  const digest = async (): Promise<string> =>
    JSON.stringify(await sql(url, `SELECT count(*), sum(hashtext(each::text)) FROM "Trajectory" each`));
  await pipeline(syntheticLog(megabytes * 1e6), createWriteStream(log));
  await measure(["import", log, "--pool", "Bench", ...dataDir], url);
  const before = await digest();
  const rows = {
    "Back up Postgres": await measure(["backup", file, ...dataDir], url),
    "Restore to embedded": await measure(["restore", file, ...dataDir], ""),
    "Back up embedded": await measure(["backup", file, "--replace", ...dataDir], ""),
    "Restore to Postgres": await measure(["restore", file, "--replace", ...dataDir], url),
  };
  if ((await digest()) !== before) throw new Error("The trajectories came back changed.");
  console.log(`Moving ${megabytes} MB of logs between the two databases`);
  console.table(rows);
}

const megabytes = Number(process.argv[2] ?? 400);
if (!(megabytes > 0)) throw new Error(`The size is a number of megabytes, not "${process.argv[2]}".`);
// It erases the database, so it never takes one from the environment.
if (process.argv[3] === "--throwaway") {
  const folder = makeTempFolder();
  await roundTrip(process.env.TEST_DATABASE_URL!, megabytes, folder).finally(() => removeFolder(folder));
} else {
  const again = [process.execPath, ...process.execArgv, process.argv[1]!, String(megabytes), "--throwaway"];
  process.exitCode = spawnSync("scripts/with-postgres.sh", again, { stdio: "inherit" }).status ?? 1;
}
