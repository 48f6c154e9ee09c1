import { appendFileSync } from "node:fs";

/** A row of the table in docs/benchmarks.md. */
export interface Target {
  job: string;
  peer: string;
  target: string;
  figure: string;
  /** Null for a figure that has no target. */
  met: boolean | null;
}

/** `npm run bench` names a file here, to gather the rows of all its parts. */
export const ROWS_VARIABLE = "BENCH_ROWS";

export function reportTarget(row: Target): void {
  const file = process.env[ROWS_VARIABLE];
  if (file) appendFileSync(file, `${JSON.stringify(row)}\n`);
  else console.log(`${row.job}: ${row.figure}`);
}
