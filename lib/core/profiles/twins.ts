import { getOrCreate } from "../collections";
import { type SparseVector, similarity } from "./similarity";

export const TWIN_SIMILARITY = 0.95;

/** Finds near-twins exactly, comparing only with the profiles that could be one. */
export class TwinSearch {
  comparisons = 0;
  private readonly holders = new Map<number, number[]>();

  constructor(private readonly vectors: readonly (SparseVector | null)[]) {
    vectors.forEach((vector, index) => {
      for (const dimension of vector?.dimensions ?? []) getOrCreate(this.holders, dimension, () => []).push(index);
    });
  }

  /** The most similar of its twins, and of equals the first. */
  nearestTwin(vector: SparseVector): { index: number; similarity: number } | null {
    const rarestFirst = vector.dimensions
      .map((dimension, at) => ({ holders: this.holders.get(dimension) ?? [], share: vector.values[at]! ** 2 }))
      .sort((a, b) => a.holders.length - b.holders.length);
    const best = { index: Number.POSITIVE_INFINITY, similarity: TWIN_SIMILARITY };
    // A profile with none of the dimensions searched so far has a similarity of at most the length of the rest.
    let rest = 1 + 1e-9;
    for (const { holders, share } of rarestFirst) {
      if (rest < best.similarity ** 2) break;
      rest -= share;
      this.comparisons += holders.length;
      for (const index of holders) {
        const value = similarity(vector, this.vectors[index]!);
        if (value > best.similarity || (value === best.similarity && index < best.index)) {
          Object.assign(best, { index, similarity: value });
        }
      }
    }
    return Number.isFinite(best.index) ? best : null;
  }
}
