import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";

/** Calls `make` unless it has already finished for these inputs, whose hash the file `stamp` keeps. */
export function remakeIfStale(stamp: string, inputs: (string | Buffer)[], make: () => void): void {
  const current = inputs.reduce((hash, input) => hash.update(input), createHash("sha256")).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === current) return;
  rmSync(stamp, { force: true });
  make();
  writeFileSync(stamp, current);
}
