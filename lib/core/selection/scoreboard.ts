import { compareCodePoints } from "../names";
import type { Candidates } from "./candidates";
import { NOBODY, Penalties } from "./penalties";
import { rounded } from "./plan";
import type { Score, SelectionPick } from "./result";
import type { SelectionSettings } from "./settings";
import { Standings } from "./standings";

/** A selection in the making, and the AES gain that each other environment would have if it came next. */
export class Scoreboard {
  readonly picks: SelectionPick[] = [];
  /** Over all rounds. */
  readonly covered = new Set<number>();
  /** Over pairs of picks. */
  readonly sums = { similarity: 0, conflict: 0 };
  private readonly penalties: Penalties;
  private readonly closed: Uint8Array;
  private readonly newCounts: Int32Array;
  private readonly coveredThisRound = new Set<number>();
  /** How many open environments have each count of new abilities. */
  private readonly openWithCount: Int32Array;
  private readonly standings: Standings;
  /** The `largestNew` that the standings were made for. While it stays, gains only fall. */
  private rankedFor = 0;
  private largestNew = 0;
  private round = 0;

  constructor(
    private readonly candidates: Candidates,
    private readonly weights: SelectionSettings["weights"],
    banned: Iterable<number>,
  ) {
    this.penalties = new Penalties(candidates);
    this.closed = new Uint8Array(candidates.ids.length);
    this.newCounts = new Int32Array(candidates.ids.length);
    this.openWithCount = new Int32Array(candidates.holders.length + 1);
    this.standings = new Standings(candidates.ids.length);
    for (const index of banned) this.closed[index] = 1;
    this.startRound();
  }

  get members(): readonly number[] {
    return this.penalties.members;
  }

  get hasEligible(): boolean {
    return this.largestNew > 0;
  }

  isEligible(index: number): boolean {
    return this.closed[index] === 0 && this.newCounts[index]! > 0;
  }

  /** Takes the other environments out of the running for good. */
  keepOnly(isAllowed: (index: number) => boolean): void {
    for (let index = 0; index < this.closed.length; index++)
      if (this.closed[index] === 0 && !isAllowed(index)) this.close(index);
    this.findLargestNew();
  }

  /** Forgets what is covered, and keeps the picks with their penalties. */
  startRound(): void {
    this.round++;
    this.coveredThisRound.clear();
    const { newCounts, openWithCount, closed } = this;
    newCounts.fill(0);
    openWithCount.fill(0);
    for (const holders of this.candidates.holders)
      for (let at = 0; at < holders.length; at++) newCounts[holders[at]!]!++;
    for (let index = 0; index < closed.length; index++) if (closed[index] === 0) openWithCount[newCounts[index]!]!++;
    this.rankedFor = 0;
    this.largestNew = openWithCount.length - 1;
    this.findLargestNew();
  }

  /** The two eligible environments with the largest gains, best first. Ties go to the first id. */
  leaders(): number[] {
    const { standings } = this;
    if (this.rankedFor !== this.largestNew) this.rank();
    const best = this.leader();
    if (best === NOBODY) return [];
    const gain = standings.topBound;
    standings.pop();
    const second = this.leader();
    standings.push(best, gain);
    return second === NOBODY ? [best] : [best, second];
  }

  score(index: number): Score {
    const { ids, profiles, abilityNames, gradients } = this.candidates;
    this.penalties.makeExact(index);
    const basis = gradients?.isMeasured(index) ? "measured" : "imputed";
    return {
      environment: ids[index]!,
      gain: this.gainBound(index),
      coverage: this.coverage(index),
      redundancy: this.penalties.redundancy[index]!,
      conflict: this.penalties.conflict(index),
      conflictBasis: gradients ? basis : "off",
      newAbilities: (profiles[index]?.core ?? [])
        .filter((ability) => !this.coveredThisRound.has(ability))
        .map((ability) => abilityNames[ability]!)
        .sort(compareCodePoints),
      mostSimilar: ids[this.penalties.mostSimilar[index]!] ?? null,
      mostConflicting: ids[this.penalties.mostConflicting[index]!] ?? null,
    };
  }

  take(index: number, pinned: boolean, runnerUp: number | undefined): SelectionPick {
    const score = this.score(index);
    const runnerUpScore = runnerUp === undefined ? null : this.score(runnerUp);
    this.sums.similarity += this.penalties.similaritySum[index]!;
    this.sums.conflict += this.penalties.conflictSum[index]!;
    for (const ability of this.candidates.profiles[index]?.core ?? []) {
      if (this.coveredThisRound.has(ability)) continue;
      this.coveredThisRound.add(ability);
      this.covered.add(ability);
      this.cover(ability);
    }
    if (this.closed[index] === 0) this.close(index);
    this.penalties.add(index);
    this.findLargestNew();
    const pick = {
      ...score,
      round: this.round,
      pinned,
      covered: this.covered.size,
      runnerUp: runnerUpScore,
      cost: this.candidates.facts.cost(score.environment),
      merit: null,
      samplingWeight: null,
    };
    this.picks.push(pick);
    return pick;
  }

  private coverage(index: number): number {
    return this.hasEligible ? this.newCounts[index]! / this.largestNew : 0;
  }

  /** Exact once the penalties are. */
  private gainBound(index: number): number {
    const gain =
      this.weights.coverage * this.coverage(index) -
      this.weights.redundancy * this.penalties.redundancy[index]! -
      this.weights.conflict * this.penalties.conflict(index);
    return rounded(gain);
  }

  private rank(): void {
    this.standings.size = 0;
    for (let index = 0; index < this.closed.length; index++) {
      if (this.isEligible(index)) this.standings.push(index, this.gainBound(index));
    }
    this.rankedFor = this.largestNew;
  }

  /** Tightens the top bound until it is exact and still on top. The cheaper penalty comes first. */
  private leader(): number {
    const { standings, penalties, weights } = this;
    while (standings.size > 0) {
      const index = standings.top;
      if (!this.isEligible(index)) {
        standings.pop();
        continue;
      }
      const bound = this.gainBound(index);
      if (bound < standings.topBound) standings.replaceTop(index, bound);
      else if (weights.redundancy > 0 && penalties.settleRedundancy(index)) continue;
      else if (weights.conflict === 0 || !penalties.tightenConflict(index)) return index;
    }
    return NOBODY;
  }

  private cover(ability: number): void {
    const { newCounts, openWithCount, closed } = this;
    const holders = this.candidates.holders[ability]!;
    for (let at = 0; at < holders.length; at++) {
      const count = newCounts[holders[at]!]!--;
      if (closed[holders[at]!] === 1) continue;
      openWithCount[count]!--;
      openWithCount[count - 1]!++;
    }
  }

  private close(index: number): void {
    this.closed[index] = 1;
    this.openWithCount[this.newCounts[index]!]!--;
  }

  private findLargestNew(): void {
    while (this.largestNew > 0 && this.openWithCount[this.largestNew] === 0) this.largestNew--;
  }
}
