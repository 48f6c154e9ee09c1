import type { WorldSettingsInput } from "@/lib/core/phantom/settings";
import { generateWorld } from "@/lib/core/phantom/world";
import { ArticleIndex } from "@/lib/core/worlds/article-index";
import { writeWorld } from "@/lib/core/worlds/live-world";

/** Made in this thread. */
export function liveWorld(settings: WorldSettingsInput) {
  const world = writeWorld(generateWorld(settings));
  const index = new ArticleIndex();
  for (const article of world.articles) index.add(article);
  return { ...world, index };
}
