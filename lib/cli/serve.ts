import type { Command } from "commander";
import { InputError } from "@/lib/core/problem";
import { type ConfigFlags, DEFAULT_PORT, loadConfig } from "@/lib/server/config";

const SETTINGS_HELP = `
Environment:
  ENVCURATOR_DATA_DIR       the data folder, where --data-dir is not given
  ENVCURATOR_TOKEN          the access token, in place of a generated one
  ENVCURATOR_ALLOWED_HOSTS  other host names that browsers may use, separated by commas
  DATABASE_URL              a Postgres server, in place of the embedded database`;

export function registerServe(program: Command, { dev = false }: { dev?: boolean } = {}): void {
  program
    .command("serve")
    .description("start the dashboard and its API")
    .option("--port <number>", `port to listen on, or 0 for any free one (default: ${DEFAULT_PORT})`)
    .option("--host <address>", "address to listen on (default: 127.0.0.1)")
    .option("--data-dir <folder>", "where data is kept (default: ~/.local/share/envcurator)")
    .addHelpText("after", SETTINGS_HELP)
    .action(async (flags: ConfigFlags) => {
      try {
        const config = loadConfig(flags);
        // Loaded late, so that the other commands start without Prisma or Next.
        const { serve } = await import("@/lib/server/serve");
        await serve(config, dev);
      } catch (error) {
        console.error(error instanceof InputError ? error.message : error);
        process.exitCode = 1;
      }
      // Next leaves timers and watchers behind.
      process.exit();
    });
}
