import { InputError } from "@/lib/core/problem";
import { startBackgroundWork } from "./background";
import { type Config, prepareDataDir } from "./config";
import { announceServer, loadToken } from "./data-folder";
import { openDatabase } from "./db/client";
import { startHttpServer } from "./http/server";

function stopRequested(): Promise<null> {
  return new Promise((resolve) => {
    // The listeners stay, since npm passes on a Ctrl-C that the terminal has already delivered.
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve(null));
  });
}

const SHUTDOWN_LIMIT_MS = 15_000;

/** Runs the server until it is told to stop, or throws once its database is gone. */
export async function serve(config: Config, dev: boolean): Promise<void> {
  const undoSteps: (() => unknown)[] = [];
  try {
    prepareDataDir(config.dataDir);
    const database = await openDatabase(config);
    undoSteps.push(database.close);
    undoSteps.push(await startBackgroundWork());
    const token = loadToken(config);
    const server = await startHttpServer(config, token, dev);
    undoSteps.push(server.close);
    undoSteps.push(announceServer(config.dataDir, server.url, token));

    const stopped = stopRequested();
    const link = `${server.url}/?token=${encodeURIComponent(token)}`;
    const storage = config.databaseUrl ? "the database at DATABASE_URL" : config.dataDir;
    console.log(`\nEnvCurator is running. Open this link:\n\n  ${link}\n\nData is in ${storage}. Ctrl-C stops it.`);
    const failure = await Promise.race([stopped, database.lost]);
    if (failure) throw new InputError(`${failure.message} Saved work is safe. Start EnvCurator again.`);
  } finally {
    setTimeout(() => {
      console.error("Work in progress did not stop in time and was cut off. Saved work is safe.");
      process.exit(1);
    }, SHUTDOWN_LIMIT_MS).unref();
    for (const undo of undoSteps.reverse()) await undo();
  }
}
