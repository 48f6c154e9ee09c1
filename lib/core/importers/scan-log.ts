import { createHash } from "node:crypto";
import { getOrCreate } from "../collections";
import { type EpisodeSummary, summariseEpisode } from "../pool/pool";
import type { Problem } from "../problem";
import type { Episode } from "./episode";
import type { TrajectorySource } from "./source";

const MAX_REPORTED = 100;

/** One pass over a log, keeping everything but the messages. */
export interface LogScan {
  file: string;
  episodes: EpisodeSummary[];
  /** A hash of the episodes up to each one, in any order. */
  prefixHashes: string[];
  /** Whether its episodes have ids or messages, so that two runs would hardly start alike by chance. */
  distinctive: boolean;
  unreadable: Problem[];
  unreadableCount: number;
  /** The first line whose episode names no environment. */
  unnamedLine: number | null;
}

export function isProblem(record: Episode | Problem): record is Problem {
  return "message" in record;
}

export async function scanLog(source: TrajectorySource, onEpisode?: () => Promise<void> | void): Promise<LogScan> {
  const scan: LogScan = {
    file: source.file,
    episodes: [],
    prefixHashes: [],
    distinctive: true,
    unreadable: [],
    unreadableCount: 0,
    unnamedLine: null,
  };
  const strings = new Map<string, string>();
  const shared = (text: string): string => getOrCreate(strings, text, () => text);
  let sum = 0n;
  for await (const record of source.records()) {
    if (isProblem(record)) {
      if (scan.unreadableCount++ < MAX_REPORTED) scan.unreadable.push(record);
      continue;
    }
    if (record.environment === null) scan.unnamedLine ??= record.line;
    if (record.id === null && record.steps.length === 0) scan.distinctive = false;
    const summary = summariseEpisode(record, `${source.file}:${record.line}`, shared(record.environment ?? ""));
    scan.episodes.push({ ...summary, abilities: summary.abilities?.map(shared) ?? null });
    sum = BigInt.asUintN(128, sum + hashEpisode(record));
    scan.prefixHashes.push(sum.toString(36));
    await onEpisode?.();
  }
  return scan;
}

function hashEpisode({
  environment,
  id,
  model,
  task,
  success,
  reward,
  error,
  truncated,
  abilities,
  steps,
}: Episode): bigint {
  const content = JSON.stringify([environment, id, model, task, success, reward, error, truncated, abilities, steps]);
  return BigInt(`0x${createHash("sha256").update(content).digest("hex").slice(0, 32)}`);
}

export function unnamedEnvironmentProblem({ file, unnamedLine }: LogScan): Problem {
  return { file, line: unnamedLine, message: "This episode names no environment. Say which it is (--environment)." };
}
