import { compareCodePoints } from "../names";
import type { Candidates } from "./candidates";
import { NOBODY, Penalties } from "./penalties";
import { rounded } from "./plan";
import type { Score, SelectionPick } from "./result";
import type { SelectionSettings } from "./settings";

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
    for (let index = 0; index < this.closed.length; index++) if (!isAllowed(index)) this.closed[index] = 1;
    this.findLargestNew();
  }

  /** Forgets what is covered, and keeps the picks with their penalties. */
  startRound(): void {
    this.round++;
    this.coveredThisRound.clear();
    for (const [index, profile] of this.candidates.profiles.entries())
      this.newCounts[index] = profile?.core.length ?? 0;
    this.findLargestNew();
  }

  /** The two eligible environments with the largest gains, best first. Ties go to the first id. */
  leaders(): number[] {
    let [best, bestGain, second, secondGain] = [NOBODY, -Infinity, NOBODY, -Infinity];
    for (let index = 0; index < this.newCounts.length; index++) {
      if (!this.isEligible(index)) continue;
      let gain = this.gainBound(index);
      while (gain > secondGain && this.penalties.tighten(index)) gain = this.gainBound(index);
      if (gain > bestGain) [best, bestGain, second, secondGain] = [index, gain, best, bestGain];
      else if (gain > secondGain) [second, secondGain] = [index, gain];
    }
    return [best, second].filter((index) => index !== NOBODY);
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
      for (const holder of this.candidates.holders[ability]!) this.newCounts[holder]!--;
    }
    this.closed[index] = 1;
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

  private findLargestNew(): void {
    let largest = 0;
    for (let index = 0; index < this.newCounts.length; index++) {
      if (this.closed[index] === 0 && this.newCounts[index]! > largest) largest = this.newCounts[index]!;
    }
    this.largestNew = largest;
  }
}
