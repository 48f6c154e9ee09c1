import { createReadStream } from "node:fs";
import { join } from "node:path";
import { importPlanSchema } from "@/lib/contracts/imports";
import type { Pool } from "@/lib/contracts/pools";
import { packageRoot } from "@/lib/server/config";
import { deletePoolRow } from "@/lib/server/db/pools";
import { commitImport } from "./import-commit";
import { createImport, uploadImportFile } from "./imports";
import { createPool, getPoolSummary } from "./pools";

const FILES = ["trajectories.jsonl", "gradient-cosine.csv", "gradient-sketches.safetensors", "holdout.txt"];

const DESCRIPTION =
  "The built-in example: 92 BabyAI levels of Minigrid 3.1.0, with 3,660 episodes by Minigrid's scripted expert and " +
  "a noisy copy of it. The 24 abilities are labelled by rule from the expert's plan. The gradients are those of a " +
  "47,263-parameter imitation policy, which never trained on the 14 held-out levels.";

export async function createExamplePool(): Promise<Pool> {
  const pool = await createPool({ name: "BabyAI example", description: DESCRIPTION });
  try {
    const draft = await createImport(pool.id);
    for (const name of FILES) {
      await uploadImportFile(
        draft.id,
        name,
        createReadStream(join(packageRoot(), "public/examples/babyai", name)),
        null,
      );
    }
    await commitImport(draft.id, importPlanSchema.parse({}));
  } catch (error) {
    await deletePoolRow(pool.id);
    throw error;
  }
  return getPoolSummary(pool.id);
}
