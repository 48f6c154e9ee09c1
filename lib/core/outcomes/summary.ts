import { type Interval, wilsonInterval } from "../statistics/wilson";
import { type Ending, noOutcomes, outcomeOf, type SuccessRule } from "./outcome";

export interface OutcomeSummary {
  trajectories: number;
  successes: number | null;
  failures: number | null;
  truncated: number;
  errors: number;
  unscored: number;
  meanReward: number | null;
  successRate: number | null;
  interval: Interval | null;
}

/** A truncated episode counts against the success rate. Errors and unscored episodes count neither way. */
export function summariseOutcomes(endings: readonly Ending[], rule: SuccessRule | null): OutcomeSummary {
  const counts = noOutcomes();
  let rewardSum = 0;
  let rewarded = 0;
  for (const ending of endings) {
    counts[outcomeOf(ending, rule)]++;
    if (ending.errored || ending.reward === null) continue;
    rewardSum += ending.reward;
    rewarded++;
  }
  const judged = counts.success + counts.failure + counts.truncated;
  // A rate over only the episodes that happen to carry a flag would pass for the whole environment's.
  const known = judged > 0 && counts.undecided === 0;
  return {
    trajectories: endings.length,
    successes: known ? counts.success : null,
    failures: known ? counts.failure : null,
    truncated: counts.truncated,
    errors: counts.error,
    unscored: counts.unscored,
    meanReward: rewarded > 0 ? rewardSum / rewarded : null,
    successRate: known ? counts.success / judged : null,
    interval: known ? wilsonInterval(counts.success, judged) : null,
  };
}
