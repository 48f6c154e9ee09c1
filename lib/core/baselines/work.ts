import type { GradientSet } from "../gradients/gradient-set";
import type { Candidates } from "../selection/candidates";
import type { SelectionResult } from "../selection/result";
import type { SelectionSettings } from "../selection/settings";

/** Awaited between small pieces of work, so that the caller can report progress, yield or stop. */
export type Step = (done: number, total: number) => Promise<void>;

export type RunMethod = (candidates: Candidates, settings: SelectionSettings) => Promise<SelectionResult>;

/** Roughly in multiplications. Work is bounded by count and not by time, so that a seed gives one result. */
export const WORK_BUDGET = 2e10;
export const PROFILE_PAIR_WORK = 100;
export const REMEMBERED_POOL = 2000;

export function gradientPairWork(set: GradientSet | null): number {
  return set?.source.kind === "vectors" ? set.source.dimension : 1;
}

type OfPair = (a: number, b: number) => number;

/** For a symmetric function of two indices below `size`. */
export function rememberPairs(size: number, compute: OfPair): OfPair {
  if (size > REMEMBERED_POOL) return compute;
  const known = new Float64Array((size * (size + 1)) / 2).fill(Number.NaN);
  return (a, b) => {
    const at = a > b ? (a * (a + 1)) / 2 + b : (b * (b + 1)) / 2 + a;
    if (Number.isNaN(known[at])) known[at] = compute(a, b);
    return known[at]!;
  };
}

/** Leaves representativeness null, which spares most of the work in a large pool. */
export function withoutLikeness(candidates: Candidates): Candidates {
  return { ...candidates, likeness: () => ({ ...candidates.likeness(), judges: [] }) };
}
