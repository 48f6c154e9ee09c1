import { LRUCache } from "lru-cache";
import { evenlySpaced } from "@/lib/core/collections";
import { type Conversation, type Suggestion, suggestFacets, summariseSteps } from "@/lib/core/gef/suggest";
import type { PoolEnvironment } from "@/lib/core/pool/pool";
import { readStepsOf } from "@/lib/server/db/facets";

const SAMPLE = 10;
const READ_AT_ONCE = 50;

/** By trajectory id. A stored trajectory never changes. */
const conversations = new LRUCache<string, Conversation>({ max: 100_000 });

/** For one page of environments: it reads a few trajectories of each. */
export async function suggestionsFor(environments: readonly PoolEnvironment[]): Promise<Suggestion[][]> {
  const samples = environments.map(({ episodes }) =>
    evenlySpaced(
      episodes.filter(({ errored }) => !errored),
      SAMPLE,
    ).map(({ key }) => key),
  );
  const unread = samples.flat().filter((key) => !conversations.get(key));
  for (let from = 0; from < unread.length; from += READ_AT_ONCE) {
    for (const { id, steps } of await readStepsOf(unread.slice(from, from + READ_AT_ONCE))) {
      conversations.set(id, summariseSteps(steps));
    }
  }
  return environments.map(({ episodes }, at) =>
    suggestFacets(
      samples[at]!.flatMap((key) => conversations.get(key) ?? []),
      episodes,
    ),
  );
}
