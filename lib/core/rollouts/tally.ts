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
export function tallyEndings(endings: readonly RolloutEnding[]): Tally {
  const verdicts = endings.flatMap(({ verdict, error }) => (error === null && verdict ? verdict : []));
  const [successes, counted] = [verdicts.filter(({ success }) => success).length, verdicts.length];
  const rate = counted > 0 ? successes / counted : null;
  return { successes, counted, errors: endings.length - counted, rate, interval: wilsonInterval(successes, counted) };
}
