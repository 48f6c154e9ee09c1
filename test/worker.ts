import { spawn } from "node:child_process";
import { once } from "node:events";
import { BIN } from "./server";

/** The built `envcurator worker`, once it takes jobs. Rejects with its output if it ends first. */
export async function startWorker(env: Record<string, string>, args: string[] = []) {
  const child = spawn(process.execPath, [BIN, "worker", ...args], { env: { ...process.env, ...env } });
  const exited = once(child, "exit");
  let output = "";
  await new Promise<void>((resolve, reject) => {
    const collect = (chunk: Buffer) => {
      output += chunk;
      if (output.includes("The worker is running")) resolve();
    };
    child.stdout.on("data", collect);
    child.stderr.on("data", collect);
    child.once("close", (code) => reject(new Error(`The worker ended with code ${code}:\n${output}`)));
  });
  return {
    output: () => output,
    async stop(signal: NodeJS.Signals = "SIGINT") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
