import type { Candidates } from "./candidates";

/** The open environments that have the same number of new abilities, in rising order. */
interface Tier {
  count: number;
  members: Int32Array;
}

/** How many abilities each environment would add in this round. */
export class NewAbilities {
  readonly counts: Int32Array;
  private readonly isNew: Uint8Array;
  private readonly closed: Uint8Array;
  /** Counts only fall within a round, so the largest stands while any of these keeps it. */
  private top: Tier | null = null;
  private witness = 0;
  private readonly found: Int32Array;

  constructor(private readonly candidates: Pick<Candidates, "coreCounts" | "holders">) {
    this.counts = new Int32Array(candidates.coreCounts.length);
    this.closed = new Uint8Array(candidates.coreCounts.length);
    this.found = new Int32Array(candidates.coreCounts.length + 1);
    this.isNew = new Uint8Array(candidates.holders.length);
  }

  startRound(): void {
    this.counts.set(this.candidates.coreCounts);
    this.isNew.fill(1);
    this.top = null;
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

  /** The largest count among open environments. */
  largest(): number {
    const { count, members } = this.top ?? { count: 0, members: [] };
    for (; this.witness < members.length; this.witness++) {
      const index = members[this.witness]!;
      if (this.isOpen(index) && this.counts[index] === count) return count;
    }
    const limit = this.top ? count - 1 : this.isNew.length;
    this.top = this.tierUpTo(limit);
    this.witness = 0;
    return this.top.count;
  }

  /** That of the largest count up to `limit`, perhaps with some that have since left it. At count 0 it is empty. */
  tierUpTo(limit: number): Tier {
    if (limit === this.top?.count) return this.top;
    const tier = this.tierOf(limit);
    return tier.members.length > 0 ? tier : this.tierOf(this.largestBelow(limit));
  }

  private tierOf(count: number): Tier {
    if (count <= 0) return { count: 0, members: new Int32Array(0) };
    const { counts, closed, found } = this;
    let size = 0;
    // With no branch to mispredict, this is several times faster than a filter.
    for (let index = 0; index < counts.length; index++) {
      found[size] = index;
      size += +(counts[index] === count) & ~closed[index]!;
    }
    return { count, members: found.slice(0, size) };
  }

  private largestBelow(limit: number): number {
    const { counts, closed } = this;
    let largest = 0;
    for (let index = 0; index < counts.length; index++) {
      if (counts[index]! > largest && counts[index]! < limit && closed[index] === 0) largest = counts[index]!;
    }
    return largest;
  }
}
