import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import type { ImportPlan, ImportPreview } from "@/lib/contracts/imports";
import { requireMatch } from "@/lib/core/gradients/match";
import type { InputFile } from "@/lib/core/importers/input-file";
import { findRepeats, type IntakeFile, type IntakeProgress, sourceOf } from "@/lib/core/importers/intake";
import type { AssembledPool } from "@/lib/core/pool/assemble";
import { UnknownHoldoutError } from "@/lib/core/pool/holdout";
import type { PoolSource } from "@/lib/core/pool/pool";
import { InputError, type Problem } from "@/lib/core/problem";
import { type ImportRow, recordProgress } from "@/lib/server/db/imports";
import type { PoolLayout } from "@/lib/server/db/pools";
import { findLogsHolding } from "@/lib/server/db/source-files";
import { describeImport } from "./import-preview";
import { readDraft } from "./import-reading";
import { requireDraft, unlessDeleted } from "./imports";
import { tryChange } from "./layout";
import { loadPool } from "./load-pool";
import type { PoolView } from "./pool-view";

const PROGRESS_EVERY_MS = 300;
const LONGEST_TURN_MS = 5;

export type ReportProgress = (progress: IntakeProgress) => Promise<void> | void;

/** A draft's files, read and tried against the pool. */
export interface ImportAnalysis {
  view: PoolView;
  files: IntakeFile[];
  additions: { file: IntakeFile; source: PoolSource }[];
  /** Null when the files do not fit the pool or each other. */
  outcome: { pool: AssembledPool; layout: PoolLayout } | null;
  /** Those that no single reading found. */
  problems: Problem[];
  unknownHoldout: string[];
}

/** Also gives other requests, and the statements that the import has in flight, their turn. */
export function progressReporter(importId: string, signal?: AbortSignal): ReportProgress {
  let [reportedAt, restedAt] = [0, 0];
  async function rest(progress: IntakeProgress): Promise<void> {
    if (Date.now() - reportedAt < PROGRESS_EVERY_MS) await setImmediate();
    else {
      reportedAt = Date.now();
      await recordProgress(importId, progress);
    }
    restedAt = Date.now();
  }
  return (progress) => {
    signal?.throwIfAborted();
    if (Date.now() - restedAt >= LONGEST_TURN_MS) return rest(progress);
  };
}

export async function previewImport(
  importId: string,
  plan: ImportPlan,
  signal?: AbortSignal,
  inPlace?: InputFile[],
): Promise<ImportPreview> {
  const draft = await requireDraft(importId);
  try {
    const analysis = analyseImport(draft, plan, progressReporter(importId, signal), inPlace);
    return describeImport(await unlessDeleted(importId, analysis), plan);
  } finally {
    await recordProgress(importId, null);
  }
}

export async function analyseImport(
  draft: ImportRow,
  plan: ImportPlan,
  onProgress: ReportProgress,
  inPlace?: InputFile[],
): Promise<ImportAnalysis> {
  const read = await readDraft(draft.id, plan, onProgress, inPlace);
  const view = await loadPool(draft.poolId);
  const { files, problems } = await findRepeats(read, {
    idFor: () => randomUUID(),
    known: view.stored.files,
    logsHolding: (hashes) => findLogsHolding(view.stored.files, hashes),
  });

  const layer = view.stored.row.revision + 1;
  const additions = files.flatMap((file) => {
    const source = sourceOf(file, layer);
    return source ? [{ file, source }] : [];
  });
  const analysis: ImportAnalysis = { view, files, additions, outcome: null, problems, unknownHoldout: [] };
  // With a file unread, the others must not be blamed for ids that only it defines.
  const allRead = problems.length === 0 && files.every((file) => file.problems.length === 0);
  const sources = additions.map(({ source }) => source);
  const attempt = (confirmUnknownHoldout: boolean): void => {
    try {
      const outcome = tryChange(view, { sources: [...view.inputs.sources, ...sources], confirmUnknownHoldout });
      if (!allRead) return;
      for (const set of outcome.pool.gradientSets) if (set.source.layer === layer) requireMatch(set, outcome.pool.ids);
      analysis.outcome = outcome;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (error instanceof UnknownHoldoutError) analysis.unknownHoldout = error.unknown;
      if (error instanceof UnknownHoldoutError && plan.confirmUnknownHoldout) attempt(true);
      else problems.push(...error.problems);
    }
  };
  attempt(!allRead);
  return analysis;
}
