import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { TestServer } from "./server";

/** BabyAI files with known answers. Unlike the built-in example, they never change. */
export const REFERENCE = fileURLToPath(new URL("./fixtures/babyai", import.meta.url));

export function referenceFiles() {
  const names = ["trajectories.jsonl", "gradient-cosine.csv", "gradient-sketches.safetensors", "holdout.txt"];
  return Object.fromEntries(names.map((name) => [name, readFileSync(`${REFERENCE}/${name}`)]));
}

/** Imports the files through the API, and gives the new pool's id. */
export async function importReferencePool(server: TestServer): Promise<string> {
  const send = async (...request: Parameters<TestServer["api"]>) => {
    const response = await server.api(...request);
    if (!response.ok) throw new Error(`${request[0]} answered ${response.status}: ${await response.text()}`);
    return response.json();
  };
  const pool = await send("/pools", { json: { name: "BabyAI reference" } });
  const draft = await send(`/pools/${pool.id}/imports`, { method: "POST" });
  for (const [name, body] of Object.entries(referenceFiles())) {
    await send(`/imports/${draft.id}/file?name=${name}`, { method: "PUT", body });
  }
  await send(`/imports/${draft.id}/commit`, { json: {} });
  return pool.id;
}
