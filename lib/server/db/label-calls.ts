import { z } from "zod";
import { database } from "./client";
import type { LabelCall } from "./generated/client";
import type { LabellingKey } from "./labellings";

export type LabelCallRow = Omit<LabelCall, "createdAt">;

/** The parts under which calls that label nothing are stored: tests of the endpoint, and tries that got no answer. */
export const PROBE_PART = -1;
export const UNANSWERED_PART = -2;

export interface RunUsage {
  calls: number;
  invalidReplies: number;
  inputTokens: number;
  outputTokens: number;
  estimated: boolean;
}

export async function listLabelCalls(key: LabellingKey): Promise<LabelCallRow[]> {
  const rows = await database().labelCall.findMany({ where: key, orderBy: [{ part: "asc" }, { attempt: "asc" }] });
  return rows.map((row) => ({ ...row, reply: z.string().parse(JSON.parse(row.reply)) }));
}

/**
 * Stores a call, and puts its cost in the place of what was set aside for it. `failure` fails the trajectory in
 * the same commit, so that a crash cannot buy it another round of tries.
 */
export function insertLabelCall(call: LabelCallRow, lease: string, failure: string | null = null): Promise<void> {
  const { runId, trajectoryId } = call;
  return database().$transaction(async ({ labelRun, labelCall, labelling }) => {
    const spent = { increment: call.inputTokens + call.outputTokens };
    if ((await labelRun.updateMany({ where: { id: runId }, data: { spent } })).count === 0) return;
    const failed = failure !== null && ({ status: "failed", message: failure, lease: null } as const);
    const { count } = await labelling.updateMany({
      where: { runId, trajectoryId, lease },
      data: { reserved: 0, ...failed },
    });
    // A worker that was taken for dead has had this call counted already. That of a deleted trajectory still counts.
    if (count === 0 && (await labelling.count({ where: { runId, trajectoryId } })) > 0) {
      await labelRun.updateMany({ where: { id: runId }, data: { spent: { decrement: spent.increment } } });
    } else await labelCall.createMany({ data: { ...call, reply: JSON.stringify(call.reply) } });
  });
}

export async function sumUsage(runId: string): Promise<RunUsage> {
  const [usage] = await database().$queryRaw<RunUsage[]>`
    SELECT count(*) FILTER (WHERE part <> ${UNANSWERED_PART})::int AS calls, count(fault)::int AS "invalidReplies",
      coalesce(sum("inputTokens"), 0)::float8 AS "inputTokens", coalesce(sum("outputTokens"), 0)::float8 AS "outputTokens",
      coalesce(bool_or(estimated), false) AS estimated
    FROM "LabelCall" WHERE "runId" = ${runId}`;
  return usage!;
}
