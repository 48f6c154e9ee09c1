import { InputError } from "@/lib/core/problem";

/** For a command that runs until it is stopped, and whose libraries leave timers and watchers behind. */
export async function runAndExit(run: () => Promise<void>): Promise<never> {
  try {
    await run();
  } catch (error) {
    console.error(error instanceof InputError ? error.message : error);
    process.exitCode = 1;
  }
  process.exit();
}
