import { expect, it } from "vitest";
import { isLowerBetter } from "./direction";

it("tells from a metric's name which way is better", () => {
  const lower = ["evalLoss", "reward_model_loss", "Failure rate", "kl", "wall_time", "avg_steps", "cost_per_success"];
  const higher = ["score", "lossless", "error_free_rate", "survival_time", "tokens_per_second", "pass_in_20_steps"];
  expect([...lower, ...higher].filter(isLowerBetter)).toEqual(lower);
});
