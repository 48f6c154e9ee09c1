import { getOrCreate, increment } from "../collections";
import { abilityKey, compareCodePoints } from "../names";
import { outcomeOf } from "../outcomes/outcome";
import type { AbilityKind, EpisodeSummary, PoolEnvironment } from "../pool/pool";
import type { ProfileSettings } from "./settings";
import type { Vocabulary } from "./vocabulary";

export type EpisodeFilter = Pick<ProfileSettings, "models" | "outcomes">;

export interface AbilityFrequency {
  key: string;
  frequency: number;
  /** Labelled trajectories that contain it; null when a table states the frequency. */
  episodes: number | null;
  statedKind: AbilityKind | null;
}

export interface TransitionFrequency {
  from: string;
  to: string;
  frequency: number;
}

export interface EnvironmentFrequencies {
  id: string;
  labelled: number;
  /** Both lists are in key order, and hold no zero. */
  abilities: AbilityFrequency[];
  transitions: TransitionFrequency[];
}

/** What is known about abilities before any threshold applies. */
export interface Frequencies {
  environments: EnvironmentFrequencies[];
  /** Each ability key's name. */
  names: ReadonlyMap<string, string>;
}

/** The episodes that an environment's profile is counted over. */
export function countedEpisodes(environment: PoolEnvironment, { models, outcomes }: EpisodeFilter): EpisodeSummary[] {
  const wanted = new Set<string>(outcomes);
  return environment.episodes.filter(
    (episode) =>
      episode.abilities !== null &&
      !episode.errored &&
      (models.length === 0 || (episode.model !== null && models.includes(episode.model))) &&
      (wanted.size === 0 || wanted.has(outcomeOf(episode, environment.successRule))),
  );
}

/** Ability keys in order, without hidden labels or immediate repeats. */
export function abilitySequence(labels: readonly string[], keyOf: (label: string) => string | null): string[] {
  const sequence: string[] = [];
  for (const label of labels) {
    const key = keyOf(label);
    if (key !== null && key !== sequence.at(-1)) sequence.push(key);
  }
  return sequence;
}

export function countFrequencies(
  environments: readonly PoolEnvironment[],
  filter: EpisodeFilter,
  vocabulary: Vocabulary,
): Frequencies {
  const labels = new Map<string, { key: string | null; uses: number }>();
  const keyOf = (label: string): string | null => {
    const entry = getOrCreate(labels, label, () => ({ key: vocabulary.resolve(abilityKey(label)), uses: 0 }));
    entry.uses++;
    return entry.key;
  };
  const counted = environments.map((environment) => countEnvironment(environment, filter, keyOf));

  const names = new Map<string, string>();
  const commonestFirst = [...labels].sort(([a, x], [b, y]) => y.uses - x.uses || compareCodePoints(a, b));
  for (const [label, { key }] of commonestFirst) {
    if (key !== null && !names.has(key)) names.set(key, vocabulary.nameOf(key) ?? label);
  }
  return { environments: counted, names };
}

function countEnvironment(
  environment: PoolEnvironment,
  filter: EpisodeFilter,
  keyOf: (label: string) => string | null,
): EnvironmentFrequencies {
  const episodes = countedEpisodes(environment, filter);
  const abilityCounts = new Map<string, number>();
  const transitionCounts = new Map<string, number>();
  for (const episode of episodes) {
    const sequence = abilitySequence(episode.abilities!, keyOf);
    for (const key of new Set(sequence)) increment(abilityCounts, key);
    for (const pair of new Set(sequence.slice(1).map((to, i) => `${sequence[i]}\0${to}`))) {
      increment(transitionCounts, pair);
    }
  }

  // A table's value overrides a counted one. Of stated abilities merged into one, the most frequent stands.
  const abilities = new Map<string, AbilityFrequency>();
  for (const [key, count] of abilityCounts) {
    abilities.set(key, { key, frequency: count / episodes.length, episodes: count, statedKind: null });
  }
  for (const { ability, frequency, kind } of environment.statedAbilities.toSorted(byRisingFrequency)) {
    const key = keyOf(ability);
    if (key !== null) abilities.set(key, { key, frequency, episodes: null, statedKind: kind });
  }

  const transitions = new Map([...transitionCounts].map(([pair, count]) => [pair, count / episodes.length]));
  for (const { from, to, frequency } of environment.statedTransitions.toSorted(byRisingFrequency)) {
    const [fromKey, toKey] = [keyOf(from), keyOf(to)];
    if (fromKey !== null && toKey !== null && fromKey !== toKey) transitions.set(`${fromKey}\0${toKey}`, frequency);
  }

  return {
    id: environment.id,
    labelled: episodes.length,
    abilities: [...abilities.values()]
      .filter(({ frequency }) => frequency > 0)
      .sort((a, b) => compareCodePoints(a.key, b.key)),
    transitions: [...transitions]
      .filter(([, frequency]) => frequency > 0)
      .sort(([a], [b]) => compareCodePoints(a, b))
      .map(([pair, frequency]) => {
        const [from, to] = pair.split("\0") as [string, string];
        return { from, to, frequency };
      }),
  };
}

function byRisingFrequency(a: { frequency: number }, b: { frequency: number }): number {
  return a.frequency - b.frequency;
}
