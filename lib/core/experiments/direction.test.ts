import { expect, it } from "vitest";
import { isLowerBetter } from "./direction";

it.each([
  [true, "evalLoss, val/loss, Failure rate, top5_error, mean_cost"],
  [false, "score, heldout_success, pass@1, test F1, mean episode return"],
  [null, "attack_success_rate, toxicity_score, accuracy_drop, neg_loss, 1-accuracy, -loss, error_free_rate"],
  [null, "cross_entropy, bpb, episode_steps, survival_time, reward_loss, mean, 损失"],
])("lower is better, going by the name alone: %s for %s", (expected, names) => {
  expect(names.split(", ").filter((name) => isLowerBetter(name) !== expected)).toEqual([]);
});
