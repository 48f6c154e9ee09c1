import { getOrCreate } from "../collections";
import { compareCodePoints } from "../names";
import type { KnownFile, Overlap } from "./repeats";
import type { EpisodePrint, LogScan } from "./scan-log";

/** A log that is already there. One that continued another holds only what it added. */
export interface KnownLog extends KnownFile {
  continuesId: string | null;
  prints: EpisodePrint[];
}

/**
 * A log is a known one again when either holds all of the other, errors aside, since those get retried. That covers
 * one that has grown, been sorted, been mended or been joined from shards. Logs that merely share episodes are
 * separate runs, as deterministic policies produce them.
 */
export function findOverlaps(scans: ReadonlyMap<string, LogScan>, known: readonly KnownLog[]): Map<string, Overlap> {
  const logs = new LogIndex();
  for (const log of known) logs.add(log);
  const overlaps = new Map<string, Overlap>();
  const shortestFirst = [...scans].sort(
    ([, a], [, b]) => a.prints.length - b.prints.length || compareCodePoints(a.file, b.file),
  );
  for (const [id, scan] of shortestFirst) {
    const overlap = overlapOf(scan, logs);
    overlaps.set(id, overlap);
    if (overlaps.size === scans.size) break;
    const prints = scan.prints.filter((_, position) => !overlap.positions.has(position));
    if (prints.length === 0) continue;
    logs.add({ id, name: scan.file, contentHash: scan.contentHash!, continuesId: overlap.earlier?.id ?? null, prints });
  }
  return overlaps;
}

class LogIndex {
  private readonly byId = new Map<string, KnownLog>();
  private readonly byEpisode = new Map<string, KnownLog[]>();

  add(log: KnownLog): void {
    this.byId.set(log.id, log);
    for (const { hash } of log.prints) {
      const holding = this.byEpisode.get(hash);
      if (!holding) this.byEpisode.set(hash, [log]);
      else if (holding.at(-1) !== log) holding.push(log);
    }
  }

  /** Each log that shares an episode, followed by those that it continues. The longest comes first. */
  chainsSharing(prints: readonly EpisodePrint[]): KnownLog[][] {
    const sharing = new Set<KnownLog>();
    for (const { hash } of prints) for (const log of this.byEpisode.get(hash) ?? []) sharing.add(log);
    const length = (chain: KnownLog[]): number => chain.reduce((sum, log) => sum + log.prints.length, 0);
    return [...sharing].map((log) => this.chainOf(log)).sort((a, b) => length(b) - length(a));
  }

  private chainOf(log: KnownLog | undefined): KnownLog[] {
    return log ? [log, ...this.chainOf(this.byId.get(log.continuesId ?? ""))] : [];
  }
}

function countFinished(prints: readonly EpisodePrint[]): number {
  return prints.reduce((count, { errored }) => count + Number(!errored), 0);
}

/** A browser names a file by only the end of its path. run1/log.jsonl and run2/log.jsonl are two files. */
function isSamePath(a: string, b: string): boolean {
  return `/${a}`.endsWith(`/${b}`) || `/${b}`.endsWith(`/${a}`);
}

function overlapOf(scan: LogScan, logs: LogIndex): Overlap {
  let chains = logs.chainsSharing(scan.prints);
  if (!scan.distinctive) {
    const equal = chains.find(([log]) => log!.contentHash === scan.contentHash)?.[0];
    if (equal) return { records: scan.prints.length, earlier: equal, positions: new Set(scan.prints.keys()) };
    chains = chains.filter(([log]) => isSamePath(log!.name, scan.file));
  }
  // Such episodes recur by chance, so they must also stand on the same lines.
  const keyOf = ({ hash, line }: EpisodePrint): string => (scan.distinctive ? hash : `${line} ${hash}`);
  const unmatched = new Map<string, number[]>();
  if (chains.length > 0) {
    for (const [position, print] of scan.prints.entries())
      getOrCreate(unmatched, keyOf(print), () => []).push(position);
  }

  const finished = countFinished(scan.prints);
  const positions = new Set<number>();
  const matched = new Set<KnownLog>();
  for (const chain of chains) {
    const parts = chain.filter((log) => !matched.has(log));
    const prints = parts.flatMap((log) => log.prints);
    const shared = sharedCounts(prints, keyOf, unmatched, countFinished(prints) - finished);
    if (!shared?.size) continue;
    for (const [key, count] of shared)
      for (const position of unmatched.get(key)!.splice(0, count)) positions.add(position);
    for (const log of parts) matched.add(log);
  }
  return { records: positions.size, earlier: [...matched][0] ?? null, positions };
}

/** How often each key is on both sides. Null when more finished episodes are missing than `surplus` explains. */
function sharedCounts(
  prints: readonly EpisodePrint[],
  keyOf: (print: EpisodePrint) => string,
  unmatched: ReadonlyMap<string, number[]>,
  surplus: number,
): Map<string, number> | null {
  const counts = new Map<string, number>();
  let missing = 0;
  for (const print of prints) {
    const key = keyOf(print);
    const count = counts.get(key) ?? 0;
    if (count < (unmatched.get(key)?.length ?? 0)) counts.set(key, count + 1);
    else if (!print.errored && ++missing > surplus) return null;
  }
  return counts;
}
