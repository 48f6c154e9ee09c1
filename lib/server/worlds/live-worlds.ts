import { LRUCache } from "lru-cache";
import type { LiveEnvironment } from "@/lib/core/environments/environment";
import { LIVE_LIMITS, type PhantomOptions } from "@/lib/core/phantom/environment-options";
import { parseWorldSettings, type WorldSettings } from "@/lib/core/phantom/settings";
import { ArticleIndex } from "@/lib/core/worlds/article-index";
import type { LiveWorld } from "@/lib/core/worlds/live-world";
import { WorldEnvironment } from "@/lib/core/worlds/world-environment";
import { yieldingSteps } from "@/lib/server/services/yielding-steps";
import { askWorker, madeOrRefused, type Outcome } from "@/lib/server/worker-answer";
import type { WorldForms, WorldTask } from "./world-worker";

interface Worlds {
  cache: LRUCache<string, Promise<Outcome<LiveWorld>>>;
  lastThread: Promise<unknown>;
}

/** Next bundles its own copy of this module, and pages and jobs should share one world. */
function worlds(): Worlds {
  const shared = globalThis as { envcuratorWorlds?: Worlds };
  shared.envcuratorWorlds ??= {
    cache: new LRUCache({ max: 50, maxSize: 2 * (LIVE_LIMITS.people + LIVE_LIMITS.questions) }),
    lastThread: Promise.resolve(),
  };
  return shared.envcuratorWorlds;
}

/** One thread at a time, so that many requests cannot fill the memory. */
function generate<Form extends keyof WorldForms>(
  settings: WorldSettings,
  form: Form,
): Promise<Outcome<WorldForms[Form]>> {
  const task: WorldTask = { settings, form };
  const outcome = worlds().lastThread.then(() =>
    askWorker<WorldForms[Form]>("lib/server/worlds/world-worker.ts", task),
  );
  worlds().lastThread = Promise.allSettled([outcome]).then(() => null);
  return outcome;
}

async function makeLive(settings: WorldSettings): Promise<Outcome<LiveWorld>> {
  const outcome = await generate(settings, "written");
  if ("problems" in outcome) return outcome;
  const [index, step] = [new ArticleIndex(), yieldingSteps()];
  for (const [person, article] of outcome.made.articles.entries()) {
    index.add(article);
    await step(person, settings.people);
  }
  return { made: { ...outcome.made, index } };
}

/** Generated and indexed once, and kept while there is room. */
export async function loadWorld(settings: WorldSettings): Promise<LiveWorld> {
  const { cache } = worlds();
  const key = JSON.stringify(parseWorldSettings(settings));
  let outcome = cache.get(key);
  if (!outcome) {
    outcome = makeLive(settings);
    cache.set(key, outcome, { size: settings.people + settings.questions });
    outcome.catch(() => cache.delete(key));
  }
  return madeOrRefused(await outcome);
}

export async function openWorldEnvironment({ split, hops, ...settings }: PhantomOptions): Promise<LiveEnvironment> {
  return new WorldEnvironment(await loadWorld(settings), { split, hops });
}

export async function zipWorld(settings: WorldSettings): Promise<Uint8Array> {
  return madeOrRefused(await generate(settings, "zip"));
}
