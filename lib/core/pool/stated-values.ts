import { getOrCreate } from "../collections";
import type { Unit } from "../importers/options";
import { abilityKey } from "../names";
import { mapOrRefuseAll } from "../problem";
import { LayeredValues } from "./layered-values";
import type { PoolEnvironment, SourceOf, StatedAbility, StatedTransition } from "./pool";
import { tableScale } from "./table-scale";

export type FindEnvironment = (id: string, file: string, line: number | null) => PoolEnvironment;

type Owned<Value> = Value & { owner: PoolEnvironment };

const SAME_FREQUENCY = 1e-9;

function sameFrequency(a: { frequency: number }, b: { frequency: number }): boolean {
  return Math.abs(a.frequency - b.frequency) < SAME_FREQUENCY;
}

export function applyCatalogs(sources: readonly SourceOf<"catalog">[], find: FindEnvironment): void {
  const attributes = new LayeredValues<Owned<{ field: string; value: string }>>(
    (a, b) => a.value === b.value,
    ({ owner, field, value }) => `"${owner.id}" has ${field} "${value}"`,
  );
  for (const source of sources) {
    for (const entry of source.entries) {
      const owner = find(entry.environment, source.file, entry.line);
      for (const [field, value] of Object.entries(entry.attributes)) {
        attributes.state(`${owner.id}\0${field}`, { owner, field, value }, source, entry.line);
      }
    }
  }
  for (const { owner, field, value } of attributes.values()) owner.attributes = { ...owner.attributes, [field]: value };
}

/** Returns each table's unit by source id. The held-out split must be settled first. */
export function applyProfiles(sources: readonly SourceOf<"profiles">[], find: FindEnvironment): Map<string, Unit> {
  const units = new Map<string, Unit>();
  const keys = new Map<string, string>();
  const abilities = new LayeredValues<Owned<StatedAbility>>(
    (a, b) => a.owner.heldOut || (sameFrequency(a, b) && a.kind === b.kind),
    ({ owner, ability, frequency, kind }) =>
      `"${owner.id}" has "${ability}" at ${frequency}${kind ? ` (${kind})` : ""}`,
  );
  const tables = mapOrRefuseAll(sources, (source) => {
    const owners = source.entries.map(({ environment, line }) => find(environment, source.file, line));
    return {
      source,
      owners,
      ...tableScale(
        source,
        source.entries.filter((_, i) => !owners[i]!.heldOut),
      ),
    };
  });
  for (const { source, owners, unit, divisor } of tables) {
    units.set(source.id, unit);
    for (const [i, { ability, value, kind, line }] of source.entries.entries()) {
      const owner = owners[i]!;
      // Only a held-out row can exceed the scale.
      const frequency = Math.min(1, value / divisor);
      const key = getOrCreate(keys, ability, () => abilityKey(ability));
      abilities.state(`${owner.id}\0${key}`, { owner, ability, frequency, kind }, source, line);
    }
  }
  for (const { owner, ability, frequency, kind } of abilities.values()) {
    owner.statedAbilities.push({ ability, frequency, kind });
  }
  return units;
}

export function applyTransitions(sources: readonly SourceOf<"transitions">[], find: FindEnvironment): void {
  const transitions = new LayeredValues<Owned<StatedTransition>>(
    (a, b) => a.owner.heldOut || sameFrequency(a, b),
    ({ owner, from, to, frequency }) => `"${owner.id}" has "${from}" to "${to}" at ${frequency}`,
  );
  for (const source of sources) {
    for (const { environment, from, to, frequency, line } of source.entries) {
      const owner = find(environment, source.file, line);
      const key = `${owner.id}\0${abilityKey(from)}\0${abilityKey(to)}`;
      transitions.state(key, { owner, from, to, frequency }, source, line);
    }
  }
  for (const { owner, from, to, frequency } of transitions.values()) {
    owner.statedTransitions.push({ from, to, frequency });
  }
}
