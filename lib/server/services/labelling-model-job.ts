import { z } from "zod";
import { modelSettingsSchema } from "@/lib/core/labelling/settings";
import { TokenBudget } from "@/lib/core/labelling/token-budget";
import { sumUsage } from "@/lib/server/db/label-calls";
import { countLabellings, listDoneLabellings, listSample } from "@/lib/server/db/labellings";
import { defineJobKind, type JobContext, JobPause } from "@/lib/server/jobs/kind";
import { announcingLabels } from "./labelling-revision";
import { isHeldOut, requireLabelRun } from "./labelling-scope";
import { TrajectoryLabeller, type Verdict } from "./labelling-trajectory";
import { loadPool } from "./load-pool";

/** So many failures in a row point to the model or the settings, and going on would only spend tokens. */
const FAILURES_BEFORE_PAUSE = 10;

export const modelLabellingJob = defineJobKind({
  name: "label-by-model",
  input: z.object({}),
  result: z.null(),
  run: ({ poolId, subjectId }, context) =>
    announcingLabels(poolId, (changed) => labelSample(subjectId!, context, changed)),
});

async function labelSample(
  runId: string,
  { signal, interrupt, progress }: JobContext,
  changed: () => void,
): Promise<null> {
  const { poolId, settings } = await requireLabelRun(runId);
  const usage = await sumUsage(runId);
  // The first fault starts no further call, while those in flight are finished and stored.
  const halt = new AbortController();
  const giveUp = AbortSignal.any([signal, halt.signal]);
  const labeller = new TrajectoryLabeller(
    { id: runId, poolId, settings: modelSettingsSchema.parse(settings) },
    new TokenBudget(usage.inputTokens + usage.outputTokens),
    { signal: interrupt, giveUp },
  );
  for (const { environment, labels } of await listDoneLabellings(runId)) labeller.remember(environment, labels);

  const pending = await listSample(runId, "pending");
  const total = (await countLabellings(runId)).reduce((sum, { count }) => sum + count, 0);
  let settled = total - pending.length;
  let failuresInARow = 0;
  progress(settled, total);
  function record(verdict: Verdict): void {
    if (verdict.status === "skipped") return;
    progress(++settled);
    changed();
    if (verdict.status !== "failed") failuresInARow = 0;
    else if (verdict.byModel && ++failuresInARow >= FAILURES_BEFORE_PAUSE && pending.length > 0) {
      throw new JobPause(
        `${failuresInARow} trajectories in a row failed, so check the model and its settings. ${verdict.message}`,
      );
    }
  }

  const active = new Set<Promise<void>>();
  try {
    while (pending.length > 0 && !giveUp.aborted) {
      const { concurrency, includeHeldOut } = modelSettingsSchema.parse((await requireLabelRun(runId)).settings);
      const view = await loadPool(poolId);
      const next = pending.findIndex(({ environment }) => !isHeldOut(view, environment));
      if (next < 0 && !includeHeldOut) break;
      if (active.size >= concurrency) {
        await Promise.race(active);
        continue;
      }
      const work: Promise<void> = labeller
        .label(pending.splice(Math.max(0, next), 1)[0]!)
        .then(record)
        .catch((error: unknown) => halt.abort(error))
        .finally(() => active.delete(work));
      active.add(work);
    }
  } catch (error) {
    halt.abort(error);
  }
  await Promise.all(active);
  if (settled < total) giveUp.throwIfAborted();
  return null;
}
