import { boundSeeds, type Stack, type Wrapper } from "../environments/stack";
import { countOf } from "../wording";
import { type Designer, type Feedback, type Proposal, type Task, wrapped } from "./designer";
import { type Attempt, batchName, type TaskRecord } from "./record";
import { checkSeeds, checkSettings, type DesignSettings } from "./settings";
import { describeStanding, standingOf, tallyOf } from "./tally";
import { countBatch, derivedSeed, runBatch, type Workshop } from "./workshop";

export interface Commission {
  stack: Stack;
  settings: DesignSettings;
  designer: Designer;
  /** Hears of the task after its baseline and after each attempt that does not end it. */
  onProgress?: (record: TaskRecord) => Promise<void>;
}

/** Even a variant that suits every seed misses the band now and then on a few rollouts. */
const FRESH_SEEDS_PER_MISS = 5;

const UNTRIED = { diagnosis: null, change: null, wrappers: [], probes: [], tally: null, reply: null };

async function validate(workshop: Workshop, task: Task, proposal: Proposal, number: number): Promise<Feedback> {
  if (proposal.kind !== "wrappers") {
    const { kind, ...said } = proposal;
    return { attempt: { ...UNTRIED, ...said, verdict: kind === "unusable" ? "error" : "rejected" }, rollouts: [] };
  }
  const { seed, settings } = task;
  const { diagnosis, change, wrappers, probes } = proposal;
  const rollouts = await runBatch(workshop, {
    stack: wrapped(task.stack, wrappers, seed),
    seed,
    name: batchName(number),
    count: settings.rollouts,
    randomSeed: settings.randomSeed,
  });
  const tally = tallyOf(rollouts);
  const standing = standingOf(tally, settings.band);
  const verdict = standing === "in-band" ? "accepted" : standing === "unmeasured" ? "error" : "rejected";
  const reason = describeStanding(tally, settings.band);
  return { attempt: { diagnosis, change, wrappers, probes, tally, verdict, reason, reply: null }, rollouts };
}

/** Each seed is judged alone: a pooled rate can sit in the band while every task is all fail or all pass. */
async function bind(
  workshop: Workshop,
  { stack, seed, settings }: Task,
  wrappers: Wrapper[],
): Promise<Pick<TaskRecord, "variant" | "freshSeeds" | "reason">> {
  const { band, rollouts: count, randomSeed } = settings;
  const bound = wrapped(stack, wrappers, seed);
  const freshSeeds: TaskRecord["freshSeeds"] = [];
  const staysBound = (why: string): Pick<TaskRecord, "variant" | "freshSeeds" | "reason"> => ({
    variant: bound,
    freshSeeds,
    reason: `The variant is bound to task seed ${seed}: ${why}.`,
  });
  if (boundSeeds({ ...bound, seeds: stack.seeds })) return staysBound("what it is made from is bound to seeds too");
  if (settings.freshSeeds === 0) return staysBound("no other seed was tried");

  for (let index = 0; index < settings.freshSeeds; index++) {
    const fresh = derivedSeed(randomSeed, seed, "fresh", index);
    const batch = { stack: wrapped(stack, wrappers, fresh), seed: fresh, name: "fresh", count, randomSeed };
    const tally = await countBatch(workshop, batch);
    freshSeeds.push({ seed: fresh, tally, passed: standingOf(tally, band) === "in-band" });
    const misses = freshSeeds.filter(({ passed }) => !passed).length;
    if (standingOf(tally, band) === "unmeasured") return staysBound("on a fresh seed its rollouts ended in errors");
    if (misses > settings.freshSeeds / FRESH_SEEDS_PER_MISS) {
      return staysBound(`it missed the band on ${misses} of ${countOf(freshSeeds.length, "fresh seed")}`);
    }
  }
  const { seeds: _, ...variant } = bound;
  const passes = freshSeeds.filter(({ passed }) => passed).length;
  const reason = `The variant runs on any task seed: it passed on ${passes} of ${countOf(freshSeeds.length, "fresh seed")}.`;
  return { variant, freshSeeds, reason };
}

/** Observes one task, then lets the designer diagnose and write until fresh rollouts land in the band. */
export async function reshapeTask(workshop: Workshop, commission: Commission, seed: number): Promise<TaskRecord> {
  const { stack, settings, designer, onProgress } = commission;
  checkSettings(settings);
  checkSeeds(stack, [seed]);
  const { band, baselineRollouts: count, randomSeed } = settings;
  const baseline = await runBatch(workshop, { stack, seed, name: batchName(0), count, randomSeed });
  const tally = tallyOf(baseline);
  const earlier: Feedback[] = [];
  const record = (outcome: TaskRecord["outcome"], reason: string): TaskRecord => {
    const attempts: Attempt[] = earlier.map(({ attempt }) => attempt);
    return { seed, baseline: tally, attempts, outcome, reason, variant: null, freshSeeds: [] };
  };

  const standing = standingOf(tally, band);
  if (standing === "unmeasured") return record("error", describeStanding(tally, band));
  if (standing === "in-band") return record("in-band", `Unchanged, ${describeStanding(tally, band)}`);

  const task: Task = { stack, seed, settings, baseline, standing };
  const propose = designer(task, workshop);
  while (earlier.length < settings.attempts) {
    await onProgress?.(record("working", ""));
    const proposal = await propose(earlier);
    const feedback = await validate(workshop, task, proposal, earlier.length + 1);
    earlier.push(feedback);
    if (proposal.kind === "give-up") return record("not-found", proposal.reason);
    if (feedback.attempt.verdict === "accepted") {
      return { ...record("accepted", ""), ...(await bind(workshop, task, feedback.attempt.wrappers)) };
    }
  }
  return earlier.every(({ attempt }) => attempt.verdict === "error")
    ? record("error", "Every attempt ended in an error.")
    : record("not-found", `No attempt out of ${settings.attempts} was in the band.`);
}
