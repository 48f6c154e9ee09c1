// `npm run bench` runs the default parts, and `npm run bench -- phantom slider` those named. See docs/benchmarks.md.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { join } from "node:path";
import { makeTempFolder, removeFolder } from "@/test/folders";
import { ROWS_VARIABLE, type Target } from "./report";

const DEFAULT_PARTS = ["selection", "slider", "import", "workers"];
// These take minutes each.
const PARTS = [...DEFAULT_PARTS, "large-pool", "phantom"];

function asMarkdown(rows: Target[]): string {
  const cells = [
    ["Job", "Peer", "Target", "Figure", "Met"],
    ...rows.map(({ job, peer, target, figure, met }) => [
      job,
      peer,
      target,
      figure,
      met ? "Yes" : met === null ? "" : "No",
    ]),
  ];
  const widths = cells[0]!.map((_, column) => Math.max(...cells.map((row) => row[column]!.length)));
  const rule = widths.map((width) => "-".repeat(width));
  return cells
    .toSpliced(1, 0, rule)
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |`)
    .join("\n");
}

const parts = process.argv.length > 2 ? process.argv.slice(2) : DEFAULT_PARTS;
const unknown = parts.find((part) => !PARTS.includes(part));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from ${PARTS.join(", ")}.`);
  process.exit(1);
}

const machine = `${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}, load ${loadavg()[0]!.toFixed(1)} at the start`;
const folder = makeTempFolder();
const rowsFile = join(folder, "rows.jsonl");
writeFileSync(rowsFile, "");
const failed = parts.filter((part) => {
  console.log(`\n== ${part}`);
  const args = [...process.execArgv, join(import.meta.dirname, `${part}.ts`)];
  const env = { ...process.env, [ROWS_VARIABLE]: rowsFile };
  return spawnSync(process.execPath, args, { stdio: "inherit", env }).status !== 0;
});
const lines = readFileSync(rowsFile, "utf8").split("\n").filter(Boolean);
removeFolder(folder);

console.log(`\nMeasured on ${machine}.\n\n${asMarkdown(lines.map((line) => JSON.parse(line)))}`);
if (failed.length > 0) {
  console.error(`\nFailed, so the table lacks their rows: ${failed.join(", ")}.`);
  process.exitCode = 1;
}
