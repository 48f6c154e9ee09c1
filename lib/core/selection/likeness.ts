import { seededRandom, shuffled } from "../random";
import type { Candidates } from "./candidates";

/** Beyond this many environments, facility location works on a sample of this size. */
export const LIKENESS_SAMPLE = 2000;

/** Room for a sample of contenders and some pins: about 36 MB at most. */
const CACHED_ROWS = 2250;

/** How well one environment stands for another, from 0 to 1. */
export interface Likeness {
  usesGradients: boolean;
  /** The environments with a profile to compare, in rising order. */
  known: number[];
  /** Those that the objective sums over: all of `known`, or a sample. */
  judges: readonly number[];
  between(a: number, b: number): number;
  /** An environment's likeness to each judge. */
  row(index: number): Float64Array;
}

/** The same for the same ids. Drawn rather than evenly spaced, which could follow a period in the ids. */
export function fixedSample(indices: readonly number[], size: number): readonly number[] {
  if (indices.length <= size) return indices;
  return shuffled(indices, seededRandom(0))
    .slice(0, size)
    .sort((a, b) => a - b);
}

export function likenessOf(candidates: Pick<Candidates, "profiles" | "gradients" | "similarity">): Likeness {
  const { profiles, gradients, similarity } = candidates;
  const measured = gradients?.measured.length === profiles.length ? gradients : null;
  const known = [...profiles.keys()].filter((index) => profiles[index]?.vector.values.some((value) => value > 0));
  const judges = fixedSample(known, LIKENESS_SAMPLE);
  const between = (a: number, b: number): number => {
    if (a === b) return 1;
    return measured ? (similarity(a, b) + (1 + measured.cosine(a, b)) / 2) / 2 : similarity(a, b);
  };
  const rows = new Map<number, Float64Array>();
  const row = (index: number): Float64Array => {
    let values = rows.get(index);
    if (values) return values;
    values = new Float64Array(judges.length);
    for (let at = 0; at < judges.length; at++) values[at] = between(index, judges[at]!);
    if (rows.size >= CACHED_ROWS) rows.delete(rows.keys().next().value!);
    rows.set(index, values);
    return values;
  };
  return { usesGradients: measured !== null, known, judges, between, row };
}

/** Each judge's likeness to the nearest member of a growing set. */
export class Nearness {
  private readonly nearest: Float64Array;

  constructor(private readonly likeness: Likeness) {
    this.nearest = new Float64Array(likeness.judges.length);
  }

  /** The facility-location objective per environment. */
  get mean(): number {
    return this.nearest.reduce((sum, value) => sum + value, 0) / this.nearest.length;
  }

  /** What adding it would add to the objective's sum. */
  gain(index: number): number {
    const row = this.likeness.row(index);
    let sum = 0;
    for (let at = 0; at < row.length; at++) if (row[at]! > this.nearest[at]!) sum += row[at]! - this.nearest[at]!;
    return sum;
  }

  add(index: number): void {
    const row = this.likeness.row(index);
    for (let at = 0; at < row.length; at++) if (row[at]! > this.nearest[at]!) this.nearest[at] = row[at]!;
  }
}
