import { compareCodePoints } from "../names";
import type { AbilityKind } from "../pool/pool";
import type { AbilityFrequency, EnvironmentFrequencies, Frequencies } from "./frequencies";
import type { ProfileSettings } from "./settings";
import { type SparseVector, unitVector } from "./similarity";

/** Abilities are indices into their `ProfileSet`'s `abilityNames`, in rising order. */
export interface Profile {
  abilities: { ability: number; frequency: number; kind: AbilityKind }[];
  transitions: { from: number; to: number; frequency: number }[];
  core: number[];
  vector: SparseVector;
}

export interface ProfileSet {
  ids: string[];
  /** Null where no ability is known. */
  profiles: (Profile | null)[];
  abilityKeys: string[];
  abilityNames: string[];
}

export function kindOf(
  { frequency, statedKind }: AbilityFrequency,
  settings: ProfileSettings,
): AbilityKind | "dropped" {
  if (statedKind === "core") return "core";
  if (frequency < settings.minFrequency) return "dropped";
  return statedKind ?? (frequency >= settings.coreFrequency ? "core" : "soft");
}

export function buildProfiles({ environments, names }: Frequencies, settings: ProfileSettings): ProfileSet {
  const abilityKeys = [...names.keys()].sort(compareCodePoints);
  const indexOf = new Map(abilityKeys.map((key, index) => [key, index]));
  return {
    ids: environments.map(({ id }) => id),
    profiles: environments.map((environment) => buildProfile(environment, indexOf, settings)),
    abilityKeys,
    abilityNames: abilityKeys.map((key) => names.get(key)!),
  };
}

function buildProfile(
  environment: EnvironmentFrequencies,
  indexOf: ReadonlyMap<string, number>,
  settings: ProfileSettings,
): Profile | null {
  if (environment.abilities.length === 0) return null;
  const abilities: Profile["abilities"] = [];
  for (const entry of environment.abilities) {
    const kind = kindOf(entry, settings);
    if (kind !== "dropped") abilities.push({ ability: indexOf.get(entry.key)!, frequency: entry.frequency, kind });
  }
  const kept = new Set(abilities.map(({ ability }) => ability));
  const minTransition = settings.minTransition ?? settings.minFrequency;
  const transitions = environment.transitions
    .map(({ from, to, frequency }) => ({ from: indexOf.get(from)!, to: indexOf.get(to)!, frequency }))
    .filter(({ from, to, frequency }) => frequency >= minTransition && kept.has(from) && kept.has(to));

  // Abilities take the first block of dimensions, and the transitions out of each ability one more block.
  const block = indexOf.size;
  const vector = unitVector(
    [...abilities.map(({ ability }) => ability), ...transitions.map(({ from, to }) => (from + 1) * block + to)],
    [
      ...abilities.map(({ frequency, kind }) => (kind === "core" ? frequency : settings.softWeight * frequency)),
      ...transitions.map(({ frequency }) => settings.transitionWeight * frequency),
    ],
  );
  const core = abilities.filter(({ kind }) => kind === "core").map(({ ability }) => ability);
  return { abilities, transitions, core, vector };
}
