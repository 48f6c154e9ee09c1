/**
 * A toy agent. In each environment, the log-odds of success are
 * logit(startRate) + offset + skill - aidCost × aids withheld - ladderCost × share of the ladder climbed.
 */
export type LearnerModel = {
  /** The success rate with every aid at the smallest scale, before training. */
  startRate: number;
  aidCost: number;
  ladderCost: number;
  /** The skill gained from a group in which half of the rollouts succeed. */
  learningRate: number;
  /** The standard deviation of the offset, which is drawn for each environment and seed. */
  spread: number;
};

export const DEFAULT_LEARNER: LearnerModel = {
  startRate: 0.5,
  aidCost: 1,
  ladderCost: 2,
  learningRate: 0.03,
  spread: 0.5,
};

export function successRate(model: LearnerModel, skill: number, aidsWithheld: number, climbed: number): number {
  const shift = skill - model.aidCost * aidsWithheld - model.ladderCost * climbed;
  if (shift === 0) return model.startRate;
  return 1 / (1 + Math.exp(-(Math.log(model.startRate / (1 - model.startRate)) + shift)));
}

/** As in GRPO, a group whose rollouts all pass or all fail teaches nothing. */
export function skillGain(model: LearnerModel, groupRate: number): number {
  return model.learningRate * 4 * groupRate * (1 - groupRate);
}
