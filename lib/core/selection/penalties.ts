import { evenlySpaced } from "../collections";
import type { Candidates } from "./candidates";

const IMPUTATION_SAMPLE = 256;
export const NOBODY = -1;

/**
 * Each environment's redundancy and conflict with a growing selection. Both only rise, so a value that has
 * seen only the first few members is a lower bound, and most environments never need to see the rest.
 */
export class Penalties {
  readonly members: number[] = [];
  readonly redundancy: Float64Array;
  readonly mostSimilar: Int32Array;
  readonly mostConflicting: Int32Array;
  readonly similaritySum: Float64Array;
  readonly conflictSum: Float64Array;
  private readonly measuredConflict: Float64Array;
  private readonly membersSeen: Int32Array;
  private readonly imputationSample: readonly number[];
  private imputedConflict = 0;

  constructor(private readonly candidates: Candidates) {
    const size = candidates.ids.length;
    this.redundancy = new Float64Array(size);
    this.measuredConflict = new Float64Array(size);
    this.similaritySum = new Float64Array(size);
    this.conflictSum = new Float64Array(size);
    this.mostSimilar = new Int32Array(size).fill(NOBODY);
    this.mostConflicting = new Int32Array(size).fill(NOBODY);
    this.membersSeen = new Int32Array(size);
    const measured = candidates.gradients?.measured ?? [];
    this.imputationSample = measured.length < size ? evenlySpaced(measured, IMPUTATION_SAMPLE) : [];
  }

  conflict(index: number): number {
    return this.candidates.gradients?.isMeasured(index) ? this.measuredConflict[index]! : this.imputedConflict;
  }

  add(member: number): void {
    this.members.push(member);
    if (this.imputationSample.length === 0) return;
    let sum = 0;
    for (const index of this.imputationSample) {
      this.makeExact(index);
      sum += this.measuredConflict[index]!;
    }
    this.imputedConflict = sum / this.imputationSample.length;
  }

  makeExact(index: number): void {
    while (this.tighten(index));
  }

  /** Compares with one more member. False when the bounds were exact already. */
  tighten(index: number): boolean {
    const member = this.members[this.membersSeen[index]!];
    if (member === undefined) return false;
    this.membersSeen[index]!++;
    if (member === index) return true;

    const similarity = this.candidates.similarity(index, member);
    this.similaritySum[index]! += similarity;
    if (similarity > this.redundancy[index]!) {
      this.redundancy[index] = similarity;
      this.mostSimilar[index] = member;
    }
    const { gradients } = this.candidates;
    if (gradients?.isMeasured(index) && gradients.isMeasured(member)) {
      const conflict = gradients.conflict(index, member);
      this.conflictSum[index]! += conflict;
      if (conflict > this.measuredConflict[index]!) {
        this.measuredConflict[index] = conflict;
        this.mostConflicting[index] = member;
      }
    }
    return true;
  }
}
