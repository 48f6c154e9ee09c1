const wordsOf = (text: string): string[] => text.trim().split(/\s+/);

const HIGHER = new Set(
  wordsOf(`
    accuracy acc success successes reward rewards rew return returns score scores pass passed solve solved resolve resolved
    correct correctness completion progress win wins winrate elo precision recall f1 em exactmatch bleu rouge auc auroc ndcg mrr`),
);
const LOWER = new Set(
  wordsOf(`
    loss losses error errors regret perplexity ppl nll mse rmse mae kl wer ece brier fail failed failure failures violation
    violations invalid timeout timeouts hallucination hallucinations cost costs latency time runtime duration seconds
    minutes hours tokens`),
);
/** They say where or how it was measured, and not what. */
const NEUTRAL = new Set(
  wordsOf(`
    mean avg average median iqm total overall final best rate pct percent top at k macro micro weighted norm normalized
    normalised strict greedy shot wall ep episode episodic task env eval evaluation val valid validation dev test train
    training trained pool held out heldout holdout seen unseen ood id`),
);

/** Higher is better on each, as it is not on every benchmark: some count attacks. A hyphen may be any separator, or none. */
const BENCHMARKS = wordsOf(`
  agent-bench aime alf-world alpaca-eval amc android-world app-world arc arena-hard atari baby-ai balrog bbh bfcl
  browse-comp crafter frozen-lake gaia gpqa gsm8k hella-swag hle hotpot-qa human-eval if-eval jericho live-code-bench
  math mbpp mini-grid mini-wob mle-bench mmlu-pro mmlu mmmu mt-bench musique olympiad-bench os-world phantom-wiki procgen
  reasoning-gym sci-world science-world simple-qa sokoban squad swe-bench-lite swe-bench-verified swe-bench tau2-bench
  tau-bench terminal-bench text-arena text-craft text-world tool-bench trivia-qa truthful-qa web-arena web-shop winogrande`);
const BENCHMARK = new RegExp(`(?<!\\p{L})(${BENCHMARKS.join("|").replaceAll("-", "\\P{L}?")})(?!\\p{L})`, "gu");

/**
 * Null unless every word of the name is known and they agree. One strange word can turn the meaning round, as in
 * "attack_success_rate", "accuracy_drop" or "neg_loss", and so can a leading sign, as in "1-accuracy".
 */
export function isLowerBetter(metric: string): boolean | null {
  if (!/^\p{L}/u.test(metric)) return null;
  const spaced = metric.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  const rest = spaced.replace(BENCHMARK, " ");
  const words = rest.replace(/exact\P{L}match/u, "exactmatch").match(/f1|\p{L}+/gu) ?? [];
  const measured = words.filter((word) => !NEUTRAL.has(word));
  // A benchmark's name alone stands for its score.
  if (measured.length === 0 && rest === spaced) return null;
  if (measured.every((word) => HIGHER.has(word))) return false;
  return measured.every((word) => LOWER.has(word)) ? true : null;
}

export function describeDirection(lowerIsBetter: boolean | null): string {
  if (lowerIsBetter === null) return "which way is better is not set";
  return `${lowerIsBetter ? "lower" : "higher"} is better`;
}
