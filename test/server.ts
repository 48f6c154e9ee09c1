import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { makeTempFolder, removeFolder } from "./folders";

export const BIN = fileURLToPath(new URL("../bin/envcurator.js", import.meta.url));

// A developer's own settings must not point a test at real data.
const CLEAN_SETTINGS = { DATABASE_URL: "", ENVCURATOR_TOKEN: "", ENVCURATOR_ALLOWED_HOSTS: "" };

export interface ServerOptions {
  dataDir?: string;
  port?: number;
  env?: Record<string, string>;
  flags?: string[];
  /** Another release's command. */
  bin?: string;
}

/** The built `envcurator serve`, by default on a new folder and a free port. It keeps both when it starts again. */
export class TestServer {
  readonly dataDir: string;
  port: number;
  /** The start-up link, with its token. */
  link = "";
  url = "";
  token = "";
  output = "";
  /** The exit code of the latest run, or null if a signal ended it. */
  exited: Promise<number | null> = Promise.resolve(null);
  private child?: ChildProcess;
  private readonly options: ServerOptions;

  constructor(options: ServerOptions = {}) {
    this.options = options;
    this.dataDir = options.dataDir ?? makeTempFolder();
    this.port = options.port ?? 0;
  }

  /** Rejects with the server's output if it ends before it has printed its link. */
  async start() {
    const { bin = BIN, flags = [] } = this.options;
    const args = [bin, "serve", "--port", String(this.port), "--data-dir", this.dataDir, ...flags];
    const child = spawn(process.execPath, args, { env: { ...process.env, ...CLEAN_SETTINGS, ...this.options.env } });
    this.child = child;
    this.output = "";
    this.exited = once(child, "exit").then(([code]) => code);
    this.link = await new Promise<string>((resolve, reject) => {
      const collect = (chunk: Buffer) => {
        this.output += chunk;
        const link = this.output.match(/(http:\S+token=\S+)\s/)?.[1];
        if (link) resolve(link);
      };
      child.stdout.on("data", collect);
      child.stderr.on("data", collect);
      child.once("close", (code) => reject(new Error(`The server ended with code ${code}:\n${this.output}`)));
    });
    const link = new URL(this.link);
    this.url = link.origin;
    this.port = Number(link.port);
    this.token = link.searchParams.get("token")!;
    return this;
  }

  get pid() {
    return this.child!.pid!;
  }

  stop(signal: NodeJS.Signals = "SIGINT") {
    this.child?.kill(signal);
    return this.exited;
  }

  kill() {
    return this.stop("SIGKILL");
  }

  async restart() {
    await this.stop();
    await this.start();
  }

  /** Stops the server, and deletes its data folder unless that was given. */
  async dispose() {
    await this.stop();
    if (!this.options.dataDir) removeFolder(this.dataDir);
  }

  /** Calls a path below /api/v1 with the token. `json` becomes the body. */
  api(path: string, { json, ...init }: RequestInit & { json?: unknown } = {}) {
    return fetch(`${this.url}/api/v1${path}`, {
      ...(json !== undefined && { method: "POST", body: JSON.stringify(json) }),
      ...init,
      // A connection that is kept alive would outlive a restart.
      headers: { authorization: `Bearer ${this.token}`, connection: "close", ...init.headers },
    });
  }
}

export function startServer(options?: ServerOptions) {
  return new TestServer(options).start();
}
