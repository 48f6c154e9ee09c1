import { InputError } from "@/lib/core/problem";
import { DatabaseTroubleError } from "@/lib/server/db/failures";
import { type JobContext, type JobKind, JobPause, type RunningJob } from "@/lib/server/jobs/kind";
import type { JobTask } from "./calls";
import { threadOf } from "./threads";

/** The same kind, with a large pool's jobs done in its thread. Their leases are still renewed from this one. */
export function inPoolThread(kind: JobKind): JobKind {
  async function perform(part: JobTask["part"], job: RunningJob<unknown>, context: JobContext): Promise<unknown> {
    const thread = await threadOf(job.poolId);
    if (!thread) return kind[part]!(job, context);
    const outcome = await thread.runJob({ kind: kind.name, part, job, lease: context.lease }, context);
    if ("pause" in outcome) throw new JobPause(outcome.pause);
    if ("refusal" in outcome) throw new InputError(outcome.refusal);
    if ("trouble" in outcome) throw new DatabaseTroubleError(outcome.trouble);
    return outcome.result;
  }
  return {
    ...kind,
    run: (job, context) => perform("run", job, context),
    help: kind.help && (async (job, context) => void (await perform("help", job, { ...context, progress() {} }))),
  };
}
