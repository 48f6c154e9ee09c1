import type { Pool, PoolEnvironment } from "../pool/pool";

/** Ability labels in order, by trajectory id. */
export type LabelsByTrajectory = ReadonlyMap<string, string[]>;

export interface RunLabels {
  id: string;
  name: string;
  labeller: "model" | "rule";
  shapedBy: string[];
  labels: LabelsByTrajectory;
  /** Environments with trajectories that it has yet to label. */
  unfinished: string[];
}

export interface LabelOverlay {
  /** The runs in use, newest first. */
  runs: RunLabels[];
  /** Corrections, by the run that they correct. Null stands for the labels that came with the logs. */
  handLabels: ReadonlyMap<string | null, LabelsByTrajectory>;
}

export interface LabelSource {
  runId: string | null;
  name: string;
  labeller: "model" | "rule" | "imported";
}

export const IMPORTED_LABELS: LabelSource = { runId: null, name: "Imported labels", labeller: "imported" };

/** A copy of the pool in which each environment has the labels of one source. Labellers never share a profile. */
export function overlayLabels<Given extends Pool>(
  pool: Given,
  { runs, handLabels }: LabelOverlay,
): { pool: Given; sources: ReadonlyMap<string, LabelSource> } {
  const sources = new Map<string, LabelSource>();
  const environments = pool.environments.map((environment) => {
    const run = runs.find(({ labels }) => environment.episodes.some(({ key }) => labels.has(key)));
    const relabelled = relabel(environment, run?.labels, handLabels.get(run?.id ?? null));
    if (run) sources.set(environment.id, { runId: run.id, name: run.name, labeller: run.labeller });
    else if (relabelled.episodes.some(({ abilities }) => abilities !== null))
      sources.set(environment.id, IMPORTED_LABELS);
    return relabelled;
  });
  const byId = new Map(environments.map((environment) => [environment.id, environment]));
  return { pool: { ...pool, environments, byId }, sources };
}

function relabel(environment: PoolEnvironment, run?: LabelsByTrajectory, byHand?: LabelsByTrajectory): PoolEnvironment {
  if (!run && !byHand) return environment;
  const episodes = environment.episodes.map((episode) => {
    const abilities = byHand?.get(episode.key) ?? (run ? (run.get(episode.key) ?? null) : episode.abilities);
    return abilities === episode.abilities ? episode : { ...episode, abilities };
  });
  return { ...environment, episodes };
}
