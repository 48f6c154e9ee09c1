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
  const core: number[] = [];
  const dimensions: number[] = [];
  const values: number[] = [];
  for (const entry of environment.abilities) {
    const kind = kindOf(entry, settings);
    if (kind === "dropped") continue;
    const { frequency } = entry;
    const ability = indexOf.get(entry.key)!;
    abilities.push({ ability, frequency, kind });
    if (kind === "core") core.push(ability);
    dimensions.push(ability);
    values.push(kind === "core" ? frequency : settings.softWeight * frequency);
  }

  const transitions: Profile["transitions"] = [];
  const kept = environment.transitions.length > 0 ? new Set(dimensions) : null;
  for (const { from: fromKey, to: toKey, frequency } of environment.transitions) {
    if (frequency < (settings.minTransition ?? settings.minFrequency)) continue;
    const from = indexOf.get(fromKey)!;
    const to = indexOf.get(toKey)!;
    if (!kept!.has(from) || !kept!.has(to)) continue;
    transitions.push({ from, to, frequency });
    // Abilities take the first block of dimensions, and the transitions out of each ability one more block.
    dimensions.push((from + 1) * indexOf.size + to);
    values.push(settings.transitionWeight * frequency);
  }
  return { abilities, transitions, core, vector: unitVector(dimensions, values) };
}
