import { parentPort, workerData } from "node:worker_threads";
import { zipSync } from "fflate";
import { worldFiles } from "@/lib/core/phantom/export-world";
import type { WorldSettings } from "@/lib/core/phantom/settings";
import { generateWorld, type World } from "@/lib/core/phantom/world";
import { InputError, type Problem } from "@/lib/core/problem";
import { type WrittenWorld, writeWorld } from "@/lib/core/worlds/live-world";

export interface WorldForms {
  written: WrittenWorld;
  zip: Uint8Array;
}
export interface WorldTask {
  settings: WorldSettings;
  form: keyof WorldForms;
}
/** An error loses its class between threads and between bundles, so a refusal travels as its problems. */
export type Outcome<Made> = { made: Made } | { problems: Problem[] };

function zipOf(world: World): Uint8Array {
  const files = worldFiles(world).map(({ name, chunks }) => [name, Buffer.concat([...chunks()])]);
  return zipSync(Object.fromEntries(files), { level: 1, mtime: new Date(2020, 0, 1) });
}

function answer({ settings, form }: WorldTask): Outcome<WorldForms[typeof form]> {
  try {
    const world = generateWorld(settings);
    return { made: form === "zip" ? zipOf(world) : writeWorld(world) };
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems };
    throw error;
  }
}

parentPort!.postMessage(answer(workerData));
