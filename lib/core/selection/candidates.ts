import { once } from "../collections";
import type { GradientSet } from "../gradients/gradient-set";
import type { Pool } from "../pool/pool";
import { countFrequencies, type Frequencies } from "../profiles/frequencies";
import { tallyUsage, type Usage } from "../profiles/graph";
import { buildProfiles, type ProfileSet } from "../profiles/profiles";
import type { ProfileSettings } from "../profiles/settings";
import { similarity } from "../profiles/similarity";
import type { Vocabulary } from "../profiles/vocabulary";
import { type Fingerprint, fingerprintOf } from "./fingerprint";

/** Indexed like the candidates' ids. */
export interface CandidateGradients {
  /** In rising order. */
  measured: number[];
  isMeasured(index: number): boolean;
  cosine(a: number, b: number): number;
}

/** All that a selection method may read. Held-out environments are not in it, so they cannot reach one. */
export interface Candidates extends ProfileSet {
  indexOf: ReadonlyMap<string, number>;
  frequencies: Frequencies;
  /** Null unless at least one pair is measured. */
  gradients: CandidateGradients | null;
  /** Every ability that is core somewhere, in rising order. */
  target: number[];
  /** For each ability, the environments in which it is core. */
  holders: number[][];
  similarity(a: number, b: number): number;
  usage(): Usage;
  fingerprint(): Fingerprint;
}

export function candidateFrequencies(pool: Pool, settings: ProfileSettings, vocabulary: Vocabulary): Frequencies {
  return countFrequencies(
    pool.environments.filter(({ heldOut }) => !heldOut),
    settings,
    vocabulary,
  );
}

export function buildCandidates(
  frequencies: Frequencies,
  settings: ProfileSettings,
  gradientSet: GradientSet | null,
): Candidates {
  const profileSet = buildProfiles(frequencies, settings);
  const { ids, profiles, abilityKeys } = profileSet;
  const holders = abilityKeys.map((): number[] => []);
  for (const [index, profile] of profiles.entries()) {
    for (const ability of profile?.core ?? []) holders[ability]!.push(index);
  }
  const gradients = gradientSet && indexGradients(gradientSet, ids);
  return {
    ...profileSet,
    indexOf: new Map(ids.map((id, index) => [id, index])),
    frequencies,
    gradients,
    target: [...holders.keys()].filter((ability) => holders[ability]!.length > 0),
    holders,
    similarity: (a, b) => (profiles[a] && profiles[b] ? similarity(profiles[a].vector, profiles[b].vector) : 0),
    usage: once(() => tallyUsage(profiles)),
    fingerprint: once(() => fingerprintOf(frequencies, gradients && gradientSet)),
  };
}

function indexGradients(gradientSet: GradientSet, ids: readonly string[]): CandidateGradients | null {
  const slots = Int32Array.from(ids, (id) => gradientSet.slots.get(id) ?? -1);
  const isMeasured = (index: number): boolean => slots[index]! >= 0;
  const measured = [...slots.keys()].filter(isMeasured);
  if (measured.length < 2) return null;
  return { measured, isMeasured, cosine: (a, b) => gradientSet.cosine(slots[a]!, slots[b]!) };
}
