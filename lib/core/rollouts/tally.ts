import { z } from "zod";
import { rolloutSchema } from "../environments/rollout";
import { type Interval, wilsonInterval } from "../statistics/wilson";

export const endingSchema = z.object({ verdict: rolloutSchema.shape.verdict, error: rolloutSchema.shape.error });
export type RolloutEnding = z.infer<typeof endingSchema>;

export interface Tally {
  successes: number;
  counted: number;
  errors: number;
  rate: number | null;
  interval: Interval | null;
}

/** An error counts neither way. */
export function countEndings(endings: readonly RolloutEnding[]): Pick<Tally, "successes" | "counted" | "errors"> {
  const verdicts = endings.flatMap(({ verdict, error }) => (error === null && verdict ? verdict : []));
  const successes = verdicts.filter(({ success }) => success).length;
  return { successes, counted: verdicts.length, errors: endings.length - verdicts.length };
}

export function firstErrorOf(endings: readonly RolloutEnding[]): string | null {
  return endings.find(({ error }) => error !== null)?.error ?? null;
}

export function tallyEndings(endings: readonly RolloutEnding[]): Tally {
  const counts = countEndings(endings);
  const { successes, counted } = counts;
  return { ...counts, rate: counted > 0 ? successes / counted : null, interval: wilsonInterval(successes, counted) };
}
