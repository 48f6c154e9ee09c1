import type { Embeddings } from "../embeddings/embeddings";
import { summariseOutcomes } from "../outcomes/summary";
import type { Pool } from "../pool/pool";

/** What is known of environments besides their profiles and gradients, by id. Null is unknown. */
export interface EnvironmentFacts {
  attributes(id: string): Readonly<Record<string, string>>;
  cost(id: string): number | null;
  successRate(id: string): number | null;
  embeddings: Embeddings | null;
}

export const NO_FACTS: EnvironmentFacts = {
  attributes: () => ({}),
  cost: () => null,
  successRate: () => null,
  embeddings: null,
};

export function factsOf(pool: Pool, embeddings: Embeddings | null = null): EnvironmentFacts {
  const rates = new Map<string, number | null>();
  const attributes = (id: string): Record<string, string> => pool.byId.get(id)!.attributes;
  return {
    attributes,
    cost(id) {
      const cost = Number(attributes(id).cost);
      return Number.isFinite(cost) && cost >= 0 ? cost : null;
    },
    successRate(id) {
      const { episodes, successRule } = pool.byId.get(id)!;
      if (!rates.has(id)) rates.set(id, summariseOutcomes(episodes, successRule).successRate);
      return rates.get(id)!;
    },
    embeddings,
  };
}
