import { getOrCreate } from "../collections";
import { type OutcomeSummary, summariseOutcomes } from "../outcomes/summary";
import type { Pool } from "../pool/pool";

export function learnerOutcomes({ byId }: Pool): (id: string) => OutcomeSummary {
  const summaries = new Map<string, OutcomeSummary>();
  return (id) =>
    getOrCreate(summaries, id, () => {
      const { episodes, successRule } = byId.get(id)!;
      return summariseOutcomes(episodes, successRule);
    });
}
