import { getOrCreate, increment } from "../collections";
import { compareCodePoints, environmentKey } from "../names";
import { listSome } from "../wording";

/** The spellings of each id by its key, the commonest first. */
export function groupSpellings(ids: Iterable<string>): Map<string, string[]> {
  const uses = new Map<string, number>();
  for (const id of ids) increment(uses, id);
  const groups = new Map<string, string[]>();
  for (const id of uses.keys()) getOrCreate(groups, environmentKey(id), () => []).push(id);
  for (const group of groups.values()) group.sort((a, b) => uses.get(b)! - uses.get(a)! || compareCodePoints(a, b));
  return groups;
}

/** For a file that names an environment on many rows, where another letter case is a slip and not a second id. */
export function mergeSpellings(
  written: Iterable<string>,
  staysApart: (key: string) => boolean,
): { ids: string[]; merged: string[][] } {
  const merged: string[][] = [];
  const ids = [...groupSpellings(written)].flatMap(([key, group]) => {
    if (group.length === 1 || staysApart(key)) return group;
    merged.push(group);
    return group[0]!;
  });
  return { ids, merged };
}

export function describeSpellings(groups: readonly string[][], outcome: "stay apart" | "count as one"): string[] {
  if (groups.length === 0) return [];
  const named = groups.map((group) => group.map((id) => `"${id}"`).join(" and "));
  return [`These ids differ only in letter case and ${outcome}: ${listSome(named)}.`];
}
