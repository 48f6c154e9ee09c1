import { createHash } from "node:crypto";
import { type EpisodeSummary, summariseEpisode } from "../pool/pool";
import { isProblem, type Problem } from "../problem";
import type { Episode } from "./episode";
import type { TrajectorySource } from "./source";

const MAX_REPORTED = 100;
const VARIED_CONVERSATIONS = 10;

/** What it takes to know an episode again. */
export interface EpisodePrint {
  hash: string;
  line: number;
  errored: boolean;
}

/** One pass over a log, keeping everything but the messages. */
export interface LogScan {
  file: string;
  episodes: EpisodeSummary[];
  prints: EpisodePrint[];
  /** A hash of all its episodes, in any order. Null when it has none. */
  contentHash: string | null;
  /** Whether its episodes have ids or varied messages, so that two runs would hardly share them by chance. */
  distinctive: boolean;
  unreadable: Problem[];
  unreadableCount: number;
  /** The first line whose episode names no environment. */
  unnamedLine: number | null;
}

export async function scanLog(source: TrajectorySource, onEpisode?: () => Promise<void> | void): Promise<LogScan> {
  const scan: LogScan = {
    file: source.file,
    episodes: [],
    prints: [],
    contentHash: null,
    distinctive: true,
    unreadable: [],
    unreadableCount: 0,
    unnamedLine: null,
  };
  const strings = new Map<string, string>();
  function shared(text: string): string {
    // A parsed string can be a slice that keeps its whole chunk of the file alive, so a copy is kept.
    const kept = strings.get(text) ?? structuredClone(text);
    strings.set(kept, kept);
    return kept;
  }
  // Joined once, so that the keys share it.
  const keyStart = `${source.file}:`;
  const conversations = new Set<bigint>();
  let [sum, allHaveIds, allHaveSteps] = [0n, true, true];
  for await (const record of source.records()) {
    if (isProblem(record)) {
      if (scan.unreadableCount++ < MAX_REPORTED) scan.unreadable.push(record);
      continue;
    }
    if (record.environment === null) scan.unnamedLine ??= record.line;
    allHaveIds &&= record.id !== null;
    allHaveSteps &&= record.steps.length > 0;
    const summary = summariseEpisode(record, keyStart + record.line, shared(record.environment ?? ""));
    summary.model &&= shared(summary.model);
    summary.abilities &&= summary.abilities.map(shared);
    scan.episodes.push(summary);
    const { hash } = encodeEpisode(record);
    if (conversations.size < VARIED_CONVERSATIONS) conversations.add(hash);
    sum = BigInt.asUintN(128, sum + hash);
    scan.prints.push({ hash: hash.toString(36), line: record.line, errored: summary.errored });
    await onEpisode?.();
  }
  scan.distinctive = allHaveIds || (allHaveSteps && conversations.size === VARIED_CONVERSATIONS);
  if (scan.prints.length > 0) scan.contentHash = sum.toString(36);
  return scan;
}

/** The hash is stored, and must stay that of one JSON list of these fields and the steps. */
export function encodeEpisode(episode: Episode): { hash: bigint; stepsJson: Uint8Array } {
  const { environment, id, model, task, success, reward, error, truncated, abilities, steps } = episode;
  const fields = JSON.stringify([environment, id, model, task, success, reward, error, truncated, abilities]);
  const stepsJson = Buffer.from(JSON.stringify(steps));
  const digest = createHash("sha256")
    .update(`${fields.slice(0, -1)},`)
    .update(stepsJson)
    .update("]")
    .digest("hex");
  return { hash: BigInt(`0x${digest.slice(0, 32)}`), stepsJson };
}

export function unnamedEnvironmentProblem({ file, unnamedLine }: LogScan): Problem {
  return { file, line: unnamedLine, message: "This episode names no environment. Say which it is (--environment)." };
}
