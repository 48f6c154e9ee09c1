import { relative } from "node:path";
import { createInterface } from "node:readline/promises";
import { type Command, InvalidArgumentError } from "commander";
import { nameSchema } from "@/lib/contracts/common";
import { FILE_KINDS } from "@/lib/core/importers/fields";
import { describeProblem, InputError } from "@/lib/core/problem";
import { countOf } from "@/lib/core/wording";
import { HttpError } from "@/lib/server/errors";
import { addReadOptions, type ReadFlags, readOptionsOf } from "./arguments";
import { openPaths } from "./disk-files";
import { type ImportResult, runImport } from "./import-run";
import { openTarget } from "./import-target";
import { printable, printJson, printTable, progressLine, remark } from "./output";
import { addServerOptions, type ServerFlags } from "./server-client";

interface ImportFlags extends ReadFlags, ServerFlags {
  pool: string;
  dryRun?: boolean;
  skipUnreadable?: boolean;
  confirmHoldout?: boolean;
  json?: boolean;
}

function parsePoolName(text: string): string {
  const name = nameSchema.safeParse(text).data;
  if (name === undefined) throw new InvalidArgumentError("A pool's name has 1 to 200 characters.");
  return name;
}

export function registerImport(program: Command): void {
  const command = program
    .command("import")
    .description("add files or folders to a pool, with or without a running server")
    .argument("<path...>", "files, folders or archives")
    .requiredOption("--pool <name>", "a pool's name or id; a new name creates the pool", parsePoolName)
    .option("--dry-run", "say what would be imported, and change nothing")
    .option("--skip-unreadable", "import the rest of a log that has unreadable records")
    .option("--confirm-holdout", "accept held-out ids that match no environment yet")
    .option("--json", "print the result as JSON");
  addServerOptions(addReadOptions(command)).action(importPaths);
}

async function importPaths(paths: string[], flags: ImportFlags): Promise<void> {
  const files = await openPaths(paths);
  const target = await openTarget(flags);
  const stopping = new AbortController();
  const stop = (): void => {
    remark("Stopping. An import that is already being written will finish.");
    stopping.abort(new InputError("Stopped. Nothing was imported."));
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  const interactive = process.stdin.isTTY && process.stderr.isTTY && !flags.json;
  try {
    const result = await runImport(target, {
      files,
      pool: flags.pool,
      options: readOptionsOf(flags),
      dryRun: flags.dryRun ?? false,
      skipUnreadable: flags.skipUnreadable ?? false,
      confirmHoldout: flags.confirmHoldout ?? false,
      ask: interactive ? ask : null,
      show: progressLine(),
      signal: stopping.signal,
    });
    if (flags.json) printJson(result);
    else printResult(result, flags, target.url);
    if (!result.canCommit) throw new InputError(refusal(result, flags).join("\n"));
  } catch (error) {
    throw error instanceof HttpError ? new InputError(error.message) : error;
  } finally {
    process.off("SIGINT", stop).off("SIGTERM", stop);
    await target.close();
  }
}

/** Ctrl-C and Ctrl-D count as an empty answer. */
async function ask(question: string): Promise<string> {
  const lines = question.split("\n");
  for (const line of lines.slice(0, -1)) remark(line);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const answer = terminal.question(`${printable(lines.at(-1)!)} `).catch(() => "");
  return Promise.race([answer, closed]).finally(() => terminal.close());
}

function unreadableLines({ files }: ImportResult): string[] {
  return files.flatMap(({ name, unreadable, unreadableCount }) => {
    const more = unreadableCount - unreadable.length;
    const rest = more > 0 ? [`${name}: ${countOf(more, "more record")} could not be read.`] : [];
    return [...unreadable.map(describeProblem), ...rest];
  });
}

function refusal(result: ImportResult, flags: ImportFlags): string[] {
  const { files, problems, unknownHoldout } = result;
  const unreadable = flags.skipUnreadable ? [] : unreadableLines(result);
  return [
    ...[...problems, ...files.flatMap((file) => file.problems)].map(describeProblem),
    ...unreadable,
    flags.dryRun ? "This import would be refused." : "Nothing was imported.",

    ...(unreadable.length > 0 ? ["To import the rest, add --skip-unreadable."] : []),
    ...(unknownHoldout.length > 0 && !flags.confirmHoldout ? ["To hold them out anyway, add --confirm-holdout."] : []),
  ];
}

function printResult(result: ImportResult, flags: ImportFlags, url: string | null): void {
  const { files, pool } = result;
  printTable(
    ["file", "read as", "records", "new"],
    "llrr",
    files.map(({ name, kind, format, records, alreadyImported }) => [
      relative(".", name),
      format ?? (kind && FILE_KINDS[kind].label),
      records,
      records - alreadyImported,
    ]),
  );
  if (!result.canCommit) return;
  for (const { name, notes } of files) for (const note of notes) remark(`${relative(".", name)}: ${note}`);
  for (const line of [...result.notes, ...unreadableLines(result).map((line) => `Left out: ${line}`)]) remark(line);

  const records = files.reduce((sum, file) => sum + file.records - file.alreadyImported, 0);
  const what = `${countOf(records, "record")} and ${countOf(result.newEnvironments, "new environment")}`;
  const where = printable(`${pool.created || pool.id === null ? "the new pool" : "the pool"} "${pool.name}"`);
  if (!result.changesPool) console.log("\nThe pool has all of this already.");
  else if (flags.dryRun) console.log(`\nThis would add ${what} to ${where}.`);
  else
    console.log(`\nAdded ${what} to ${where}.\n${url ? `${url}/pools/${pool.id}` : "See it with envcurator serve."}`);
}
