const anyWord = (words: string): RegExp => new RegExp(`(^|[^a-z])(${words})($|[^a-z])`);

const FAULTS = anyWord(
  "loss(es)?|errors?|regret|perplexity|ppl|nll|mse|rmse|mae|kl|wer|ece|brier|fail(ures?|ed)?|violations?|invalid|timeouts?|hallucinations?",
);
const EFFORT = anyWord("costs?|latency|time|runtime|duration|seconds|minutes|hours|steps|turns|tokens");
/** Each turns a fault or an effort into its opposite, as in "error_free", "survival_time" or "tokens_per_second". */
const REVERSALS = anyWord("free|no|without|reduction|saved|recovery|survival|survived|alive|per[^a-z](s|sec|second)");
/** "success_within_20_steps" names a condition and not an effort. */
const OUTCOMES = anyWord("accuracy|acc|success|reward|return|score|pass|solved");

/** A guess from the name, which every table states and the user can overrule. */
export function isLowerBetter(metric: string): boolean {
  const words = metric.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  if (REVERSALS.test(words)) return false;
  // In "steps_to_success" it is the first part that is measured.
  const measured = words.split(/[^a-z](?:to|per|until)[^a-z]/)[0]!;
  return FAULTS.test(measured) || (EFFORT.test(measured) && !OUTCOMES.test(measured));
}
