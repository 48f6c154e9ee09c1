import { increment, once } from "../collections";
import type { PoolSource } from "../pool/pool";
import type { Problem } from "../problem";
import { unpackArchives } from "./archives";
import type { InputFile } from "./input-file";
import type { ReadOptions } from "./options";
import { readInputs } from "./read-inputs";
import { contentHashOf, type KnownFile, type Overlap } from "./repeats";
import { findOverlaps, type KnownLog } from "./repeats-logs";
import { type LogScan, scanLog, unnamedEnvironmentProblem } from "./scan-log";
import type { Reading } from "./source";

/** One file, read to its end and set against what is already there. */
export interface IntakeFile {
  id: string;
  reading: Reading;
  options: ReadOptions;
  scan: LogScan | null;
  /** Worked out when first asked for, as it takes seconds for a large table. */
  contentHash(): string | null;
  records: number;
  repeated: Overlap;
  /** Those that block an import. Unreadable records, which the user may skip, are in `scan`. */
  problems: Problem[];
}

export interface IntakeProgress {
  phase: "reading" | "writing";
  file: string;
  filesDone: number;
  files: number;
  records: number;
}

export interface IntakeOptions {
  optionsFor(name: string): ReadOptions;
  idFor(name: string): string;
  known?: readonly KnownFile[];
  /** The known logs that hold any of these episodes, and the logs that they continue. */
  logsHolding?(hashes: string[]): Promise<KnownLog[]>;
  onProgress?(progress: IntakeProgress): Promise<void> | void;
}

/** Files read to their end. It does not depend on the pool, and so can be kept while that changes. */
export interface ReadFiles {
  files: Omit<IntakeFile, "id" | "repeated">[];
  problems: Problem[];
}

export interface Intake {
  files: IntakeFile[];
  problems: Problem[];
}

export async function takeIn(given: InputFile[], options: IntakeOptions): Promise<Intake> {
  return findRepeats(await readFiles(given, options), options);
}

export async function readFiles(
  given: InputFile[],
  { optionsFor, onProgress }: Pick<IntakeOptions, "optionsFor" | "onProgress">,
): Promise<ReadFiles> {
  const unpacked = await unpackArchives(given);
  const readings = await readInputs(unpacked.files, optionsFor);
  const files: ReadFiles["files"] = [];
  let records = 0;
  for (const reading of readings) {
    const report = (): Promise<void> | void =>
      onProgress?.({
        phase: "reading",
        file: reading.file,
        filesDone: files.length,
        files: readings.length,
        records: records++,
      });
    const scan = reading.source?.kind === "trajectories" ? await scanLog(reading.source, report) : null;
    files.push({
      reading,
      options: optionsFor(reading.file),
      scan,
      ...measure(reading, scan),
      problems: [...reading.problems, ...(scan && scan.unnamedLine !== null ? [unnamedEnvironmentProblem(scan)] : [])],
    });
  }
  return { files, problems: unpacked.problems };
}

export async function findRepeats(
  read: ReadFiles,
  { idFor, known = [], logsHolding }: Pick<IntakeOptions, "idFor" | "known" | "logsHolding">,
): Promise<Intake> {
  const files = read.files.map(
    (file): IntakeFile => ({
      ...file,
      id: idFor(file.reading.file),
      repeated: { records: 0, earlier: null, positions: new Set() },
    }),
  );
  const hashes = files.flatMap(({ scan }) => scan?.prints.map(({ hash }) => hash) ?? []);
  markRepeats(files, known, (await logsHolding?.(hashes)) ?? []);
  return { files, problems: [...read.problems] };
}

function measure({ source }: Reading, scan: LogScan | null): Pick<IntakeFile, "contentHash" | "records"> {
  if (source === null || source.kind === "trajectories") {
    return { contentHash: () => scan?.contentHash ?? null, records: scan?.episodes.length ?? 0 };
  }
  const rows =
    source.kind === "cosines" ? source.environments : source.kind === "vectors" ? source.gradients : source.entries;
  return { contentHash: once(() => contentHashOf(source)), records: rows.length };
}

function markRepeats(files: IntakeFile[], known: readonly KnownFile[], logs: readonly KnownLog[]): void {
  const overlaps = findOverlaps(new Map(files.flatMap(({ id, scan }) => (scan ? [[id, scan]] : []))), logs);
  const byHash = new Map(known.map((file) => [file.contentHash, file]));
  const kinds = new Map<string | undefined, number>();
  for (const { reading } of files) increment(kinds, reading.source?.kind);
  for (const file of files) {
    const { id, reading, records } = file;
    const kind = reading.source?.kind;
    if (file.scan) file.repeated = overlaps.get(id)!;
    // A held-out list always applies: some of its environments may have been released since.
    else if (kind && kind !== "holdout" && (known.length > 0 || kinds.get(kind)! > 1)) {
      const contentHash = file.contentHash()!;
      const earlier = byHash.get(contentHash);
      if (earlier) file.repeated = { ...file.repeated, records, earlier };
      else byHash.set(contentHash, { id, name: reading.file, contentHash });
    }
  }
}

/** What a file adds to a pool, or null when it adds nothing. */
export function sourceOf(file: IntakeFile, layer: number): PoolSource | null {
  const { id, reading, scan, repeated } = file;
  if (reading.source === null || file.problems.length > 0) return null;
  if (reading.source.kind !== "trajectories") return repeated.earlier ? null : { ...reading.source, id, layer };
  const episodes = scan!.episodes.filter((_, position) => !repeated.positions.has(position));
  return episodes.length > 0 ? { kind: "episodes", file: reading.file, episodes, id, layer } : null;
}
