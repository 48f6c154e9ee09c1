import { evenlySpaced } from "../collections";
import type { CosinePanel } from "../gradients/cosine-panel";
import { SimilarityIndex } from "../profiles/similarity-index";
import { type Candidates, conflictPanel } from "./candidates";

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
  private readonly profiles = new SimilarityIndex();
  private readonly profilesSeen: Int32Array;
  /** Of the measured members. */
  private readonly gradients: CosinePanel | null;
  private readonly gradientsSeen: Int32Array;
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
    this.profilesSeen = new Int32Array(size);
    this.gradientsSeen = new Int32Array(size);
    this.gradients = candidates.gradients && conflictPanel(candidates.gradients);
    const measured = candidates.gradients?.measured ?? [];
    this.imputationSample = measured.length < size ? evenlySpaced(measured, IMPUTATION_SAMPLE) : [];
  }

  conflict(index: number): number {
    return this.candidates.gradients?.isMeasured(index) ? this.measuredConflict[index]! : this.imputedConflict;
  }

  add(member: number): void {
    this.members.push(member);
    this.profiles.add(this.candidates.profiles[member]?.vector);
    if (this.candidates.gradients?.isMeasured(member)) this.gradients!.add(member);
    if (this.imputationSample.length === 0) return;
    let sum = 0;
    for (const index of this.imputationSample) {
      this.tightenConflict(index, this.members.length);
      sum += this.measuredConflict[index]!;
    }
    this.imputedConflict = sum / this.imputationSample.length;
  }

  makeExact(index: number): void {
    this.settleRedundancy(index);
    this.tightenConflict(index, this.members.length);
  }

  /** Compares with all the members that it has not seen. False when it was exact already. */
  settleRedundancy(index: number): boolean {
    const { members } = this;
    const from = this.profilesSeen[index]!;
    if (from === members.length) return false;
    this.profilesSeen[index] = members.length;
    const similarities = this.profiles.similarities(this.candidates.profiles[index]?.vector, from);
    let sum = this.similaritySum[index]!;
    let largest = this.redundancy[index]!;
    for (let at = from; at < members.length; at++) {
      const similarity = similarities[at]!;
      if (similarity === 0 || members[at] === index) continue;
      sum += similarity;
      if (similarity <= largest) continue;
      largest = similarity;
      this.mostSimilar[index] = members[at]!;
    }
    this.similaritySum[index] = sum;
    this.redundancy[index] = largest;
    return true;
  }

  /** Compares with a few more members. False when it was exact already. */
  tightenConflict(index: number, strides = 1): boolean {
    const { gradients } = this;
    const from = this.gradientsSeen[index]!;
    if (!gradients || from === gradients.members.length || !this.candidates.gradients!.isMeasured(index)) return false;
    const { members, stride } = gradients;
    const to = Math.min(members.length, from - (from % stride) + strides * stride);
    this.gradientsSeen[index] = to;
    const cosines = gradients.cosines(index, from, to);
    for (let at = from; at < to; at++) {
      const conflict = -cosines[at]!;
      if (!(conflict > 0) || members[at] === index) continue;
      this.conflictSum[index]! += conflict;
      if (conflict <= this.measuredConflict[index]!) continue;
      this.measuredConflict[index] = conflict;
      this.mostConflicting[index] = members[at]!;
    }
    return true;
  }
}
