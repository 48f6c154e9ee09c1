import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { makeTempFolder, removeFolder } from "./folders";

const ROOT = "/usr/lib/postgresql";
const bin = (existsSync(ROOT) ? readdirSync(ROOT) : [])
  .sort((a, b) => Number(b) - Number(a))
  .map((version) => join(ROOT, version, "bin"))
  .find((folder) => existsSync(join(folder, "initdb")));

export const NO_POSTGRES = bin ? false : `Debian's PostgreSQL is not in ${ROOT}`;

export function childrenOf(pid: number) {
  return (spawnSync("pgrep", ["-P", String(pid)], { encoding: "utf8" }).stdout.match(/\d+/g) ?? []).map(Number);
}

export async function sql(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** A Postgres server of the test's own, which it may therefore kill. */
export class TestPostgres {
  private readonly folder = makeTempFolder();
  readonly url = `postgresql://postgres@localhost:5432/postgres?host=${this.folder}`;
  /** For a command that must run as the server's own user. */
  readonly options: { cwd: string; uid?: number; gid?: number } = { cwd: this.folder };
  private child?: ChildProcess;
  private exited: Promise<unknown> = Promise.resolve();

  constructor() {
    // Postgres refuses to run as root.
    if (process.getuid!() === 0) {
      const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "postgres"])));
      chownSync(this.folder, uid!, gid!);
      Object.assign(this.options, { uid, gid });
    }
    const flags = "--pgdata data --username postgres --auth trust --encoding UTF8 --locale C --no-sync";
    execFileSync(join(bin!, "initdb"), flags.split(" "), this.options);
  }

  async start(): Promise<this> {
    const flags = ["-D", "data", "-k", this.folder, "-p", "5432", "-c", "listen_addresses="];
    this.child = spawn(join(bin!, "postgres"), flags, { ...this.options, stdio: "ignore" });
    this.exited = once(this.child, "exit");
    while (!(await sql(this.url, "SELECT 1").catch(() => null))) {
      // It will not start until the processes of a killed server are gone.
      if (this.child.exitCode !== null) return this.start();
      await sleep(50);
    }
    return this;
  }

  get pid() {
    return this.child!.pid!;
  }

  /** As in a power cut, every process ends at once. */
  async kill() {
    this.child!.kill("SIGSTOP");
    for (const pid of childrenOf(this.child!.pid!)) process.kill(pid, "SIGKILL");
    this.child!.kill("SIGKILL");
    await this.exited;
  }

  async stop() {
    this.child?.kill("SIGINT");
    await this.exited;
  }

  async dispose() {
    await this.stop();
    removeFolder(this.folder);
  }
}
