import type { Candidates } from "./candidates";

/** How many abilities each environment would add in this round. */
export class NewAbilities {
  readonly counts: Int32Array;
  private readonly isNew: Uint8Array;
  private readonly closed: Uint8Array;
  /** Counts only fall within a round, so no open environment has more than `top`, nor as many before `witness`. */
  private top = 0;
  private witness = 0;

  constructor(private readonly candidates: Pick<Candidates, "coreCounts" | "holders">) {
    this.counts = new Int32Array(candidates.coreCounts.length);
    this.closed = new Uint8Array(candidates.coreCounts.length);
    this.isNew = new Uint8Array(candidates.holders.length);
  }

  startRound(): void {
    this.counts.set(this.candidates.coreCounts);
    this.isNew.fill(1);
    this.top = this.largestUpTo(this.isNew.length);
    this.witness = 0;
  }

  isOpen(index: number): boolean {
    return this.closed[index] === 0;
  }

  close(index: number): void {
    this.closed[index] = 1;
  }

  has(ability: number): boolean {
    return this.isNew[ability] === 1;
  }

  cover(ability: number): void {
    if (!this.has(ability)) return;
    this.isNew[ability] = 0;
    const { counts } = this;
    const holders = this.candidates.holders[ability]!;
    for (let at = 0; at < holders.length; at++) counts[holders[at]!]!--;
  }

  /** The first open environment with this count, from `from` on, or -1. */
  nextWith(count: number, from = 0): number {
    let index = this.counts.indexOf(count, from);
    while (index >= 0 && !this.isOpen(index)) index = this.counts.indexOf(count, index + 1);
    return index;
  }

  /** The largest count among open environments. */
  largest(): number {
    if (this.top > 0) this.witness = this.nextWith(this.top, this.witness);
    if (this.witness < 0) {
      this.top = this.largestUpTo(this.top - 1);
      this.witness = this.top > 0 ? this.nextWith(this.top) : 0;
    }
    return this.top;
  }

  /** The largest count up to `limit` among open environments, or 0. */
  largestUpTo(limit: number): number {
    if (limit <= 0) return 0;
    if (this.nextWith(limit) >= 0) return limit;
    const { counts, closed } = this;
    let largest = 0;
    for (let index = 0; index < counts.length; index++) {
      if (counts[index]! > largest && counts[index]! < limit && closed[index] === 0) largest = counts[index]!;
    }
    return largest;
  }

  /** The two open environments that would add the most, if they add any. Ties go to the first. */
  leaders(): number[] {
    const most = this.largest();
    if (most === 0) return [];
    const tied = this.nextWith(most, this.witness + 1);
    if (tied >= 0) return [this.witness, tied];
    const fewer = this.largestUpTo(most - 1);
    return fewer > 0 ? [this.witness, this.nextWith(fewer)] : [this.witness];
  }
}
