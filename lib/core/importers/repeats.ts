import { createHash } from "node:crypto";
import { compareCodePoints } from "../names";
import type { LogScan } from "./scan-log";
import type { Source, TrajectorySource } from "./source";

export interface KnownFile {
  id: string;
  name: string;
  contentHash: string;
}

/** How much of a file is already there, and in which file. */
export interface Overlap {
  records: number;
  earlier: KnownFile | null;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Whether a log that starts like another is that log at another length, and not a second run. */
export function isSameLog(scan: LogScan, otherName: string): boolean {
  return scan.distinctive || baseName(scan.file) === baseName(otherName);
}

/**
 * A log repeats a known one that it equals or, having grown since, starts with. Identical episodes anywhere
 * else are separate ones, as deterministic policies produce them.
 */
export function findOverlaps(scans: ReadonlyMap<string, LogScan>, known: readonly KnownFile[]): Map<string, Overlap> {
  const byHash = new Map(known.map((log) => [log.contentHash, log]));
  const overlaps = new Map<string, Overlap>();
  const shortestFirst = [...scans].sort(
    ([, a], [, b]) => a.episodes.length - b.episodes.length || compareCodePoints(a.file, b.file),
  );
  for (const [id, scan] of shortestFirst) {
    const { prefixHashes } = scan;
    const last = prefixHashes.findLastIndex((hash, position) => {
      const earlier = byHash.get(hash);
      return earlier !== undefined && (position === prefixHashes.length - 1 || isSameLog(scan, earlier.name));
    });
    overlaps.set(id, { records: last + 1, earlier: last < 0 ? null : byHash.get(prefixHashes[last]!)! });
    const contentHash = prefixHashes.at(-1);
    if (contentHash && !byHash.has(contentHash)) byHash.set(contentHash, { id, name: scan.file, contentHash });
  }
  return overlaps;
}

/** The same for the same data, whatever the file's name, separator or blank lines. */
export function contentHashOf(source: Exclude<Source, TrajectorySource>): string {
  const hash = createHash("sha256").update(source.kind);
  if (source.kind === "cosines") hash.update(JSON.stringify(source.environments)).update(source.cosines);
  else if (source.kind === "vectors") {
    hash.update(JSON.stringify([source.dimension, source.provenance]));
    for (const { environment, values } of source.gradients) hash.update(JSON.stringify(environment)).update(values);
  } else {
    if (source.kind === "profiles") hash.update(JSON.stringify([source.unit, source.environments]));
    for (const entry of source.entries) hash.update(JSON.stringify({ ...entry, line: undefined }));
  }
  return hash.digest("hex");
}
