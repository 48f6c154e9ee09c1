const wordsOf = (text: string): Set<string> => new Set(text.split(" "));

const HIGHER = wordsOf(
  "accuracy acc success successes reward rewards return score pass solved win precision recall f1",
);
const LOWER = wordsOf("loss error errors regret perplexity ppl nll mse rmse mae wer ece failure failures cost latency");
/** They say where or how it was measured, and not what. */
const NEUTRAL = wordsOf(
  "mean avg average median total final best rate pct percent top at k episode task eval evaluation val valid validation dev test train training trained pool held out heldout ood id",
);

/**
 * Null unless every word of the name is known and they agree. One strange word can turn the meaning round, as in
 * "attack_success_rate", "accuracy_drop" or "neg_loss", and so can a leading sign, as in "1-accuracy".
 */
export function isLowerBetter(metric: string): boolean | null {
  if (!/^\p{L}/u.test(metric)) return null;
  const spaced = metric.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  const words = spaced.match(/f1|\p{L}+/gu)!.filter((word) => !NEUTRAL.has(word));
  if (words.length === 0) return null;
  if (words.every((word) => HIGHER.has(word))) return false;
  return words.every((word) => LOWER.has(word)) ? true : null;
}

export function describeDirection(lowerIsBetter: boolean | null): string {
  if (lowerIsBetter === null) return "which way is better is not set";
  return `${lowerIsBetter ? "lower" : "higher"} is better`;
}
