import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ask, importThrough } from "./api-client";
import type { TestServer } from "./server";

/** BabyAI files with known answers. Unlike the built-in example, they never change. */
export const REFERENCE = fileURLToPath(new URL("./fixtures/babyai", import.meta.url));

export function referenceFiles() {
  const names = ["trajectories.jsonl", "gradient-cosine.csv", "gradient-sketches.safetensors", "holdout.txt"];
  return Object.fromEntries(names.map((name) => [name, readFileSync(`${REFERENCE}/${name}`)]));
}

/** Imports the files through the API, and gives the new pool's id. */
export async function importReferencePool(server: TestServer): Promise<string> {
  const pool = await ask(server, "/pools", { json: { name: "BabyAI reference" } });
  await importThrough(server, pool.id, referenceFiles());
  return pool.id;
}
