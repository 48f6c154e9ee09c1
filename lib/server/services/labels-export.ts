import type { FileResponse } from "@/lib/contracts/endpoint";
import { InputError } from "@/lib/core/problem";
import { profileRecords, trajectoryRecords, transitionRecords } from "@/lib/core/vocabulary/export";
import { loadPool } from "./load-pool";
import { inventoryOf } from "./vocabulary-inventory";

const PARTS = { trajectories: trajectoryRecords, profiles: profileRecords, transitions: transitionRecords };

export async function exportLabels(poolId: string, part: keyof typeof PARTS): Promise<FileResponse> {
  const view = await loadPool(poolId);
  const open = view.pool.environments.filter(({ heldOut }) => !heldOut);
  const records = PARTS[part](open, inventoryOf(view));
  if (records.length === 0) throw new InputError(`The environments that are open to selection have no ${part}.`);
  return {
    downloadName: `labelled-${part}.jsonl`,
    contentType: "application/jsonl; charset=utf-8",
    content: records.map((record) => `${JSON.stringify(record)}\n`).join(""),
  };
}
