import { countsFor, needsAfter } from "./quotas";

/** How many environments to take of each kind. */
export type Completion = Map<number, number>;

/**
 * Some way to meet `needs` with at most `places` picks, by branch and bound over kinds, of which there are few
 * whatever the pool's size. The problem is NP-hard, so the search gives up after `maxSteps`.
 */
export function findCompletion(
  stock: ReadonlyMap<number, number>,
  needs: readonly number[],
  places: number,
  maxSteps: number,
): Completion | "impossible" | "undecided" {
  const unmet = (kind: number, left: readonly number[]): number[] =>
    left.filter((need, quota) => need > 0 && countsFor(kind, quota));
  const kinds = [...stock]
    .filter(([kind, count]) => count > 0 && unmet(kind, needs).length > 0)
    .sort(([a], [b]) => unmet(b, needs).length - unmet(a, needs).length || a - b);
  // What the kinds from each place in that order on can give to each quota.
  const supply = [needs.map(() => 0)];
  for (const [kind, count] of kinds.toReversed()) {
    supply.unshift(supply[0]!.map((sum, quota) => sum + (countsFor(kind, quota) ? count : 0)));
  }
  let steps = 0;

  function search(at: number, left: readonly number[], room: number): Completion | null {
    steps++;
    let total = left.reduce((sum, need) => sum + need, 0);
    if (total === 0) return new Map();
    if (left.some((need, quota) => need > Math.min(room, supply[at]![quota]!))) return null;
    for (let [next, free] = [at, room]; next < kinds.length && free > 0 && total > 0; next++) {
      const [kind, count] = kinds[next]!;
      total -= Math.min(count, free) * unmet(kind, needs).length;
      free -= Math.min(count, free);
    }
    if (total > 0) return null;
    const [kind, available] = kinds[at]!;
    for (let count = Math.min(available, room, Math.max(0, ...unmet(kind, left))); count >= 0; count--) {
      if (steps > maxSteps) return null;
      const rest = search(at + 1, needsAfter(left, kind, count), room - count);
      if (rest) return count > 0 ? rest.set(kind, count) : rest;
    }
    return null;
  }
  return search(0, needs, places) ?? (steps > maxSteps ? "undecided" : "impossible");
}
