import { getOrCreate } from "../collections";
import { type OutcomeSummary, summariseOutcomes } from "../outcomes/summary";
import { policyName } from "../policies/spec";
import type { Pool } from "../pool/pool";

/** It solves every default world by construction, which says nothing about what an agent can learn there. */
const SOLVER = policyName({ type: "search" });

/** Each environment's outcomes, without the scripted search policy's episodes. */
export function learnerOutcomes({ byId }: Pool): (id: string) => OutcomeSummary {
  const summaries = new Map<string, OutcomeSummary>();
  return (id) =>
    getOrCreate(summaries, id, () => {
      const { episodes, successRule } = byId.get(id)!;
      return summariseOutcomes(
        episodes.filter(({ model }) => model !== SOLVER),
        successRule,
      );
    });
}
