import { expect, it } from "vitest";
import { isLowerBetter } from "./direction";

it.each([
  [true, "evalLoss, val/loss, Failure rate, top5_error, mean_cost"],
  [false, "score, heldout_success, pass@1, test F1, mean episode return"],
  [true, "wall_time, avg_tokens, kl, brier, hallucination_rate, gsm8k_loss, WebShop cost"],
  [
    false,
    "acc, win_rate, exact_match, ExactMatch, macro_f1, return, acc_norm, ep_rew_mean, episodic_return, solve_rate",
  ],
  [false, "gsm8k_score, webshop_score, ALFWorld success, HumanEval pass@1, SWE-bench Verified, mmlu_pro/acc, aime24"],
  [null, "harmbench_score, mmlu_drop, alfworld_steps, gsm8k_acc_stderr, aftermath_score, time_score, error_recovery"],
  [null, "attack_success_rate, toxicity_score, accuracy_drop, neg_loss, 1-accuracy, -loss, error_free_rate"],
  [null, "cross_entropy, bpb, episode_steps, survival_time, reward_loss, mean, 损失"],
])("lower is better, going by the name alone: %s for %s", (expected, names) => {
  expect(names.split(", ").filter((name) => isLowerBetter(name) !== expected)).toEqual([]);
});
