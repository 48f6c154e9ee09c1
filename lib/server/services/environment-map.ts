import type { EnvironmentMap } from "@/lib/contracts/environments";
import { evenlySpaced } from "@/lib/core/collections";
import { fitProjection } from "@/lib/core/profiles/projection";
import { loadPool } from "./load-pool";

const MAX_POINTS = 2000;

export async function getEnvironmentMap(poolId: string): Promise<EnvironmentMap> {
  const view = await loadPool(poolId);
  const { environments } = view.pool;
  const { profiles } = view.browsing();
  const placeable = environments.flatMap((environment, index) =>
    profiles[index]?.abilities.length ? [{ environment, vector: profiles[index].vector }] : [],
  );
  const shown = evenlySpaced(placeable, MAX_POINTS);
  // Held-out environments are placed on the map, and have no say in its axes.
  const projection = fitProjection(shown.filter(({ environment }) => !environment.heldOut).map(({ vector }) => vector));
  return {
    points: shown.map(({ environment: { id, heldOut, attributes }, vector }) => {
      const [x, y] = projection.place(vector);
      return { id, x, y, heldOut, attributes, successRate: view.outcomes().get(id)!.successRate };
    }),
    explained: projection.explained,
    omitted: environments.length - shown.length,
  };
}
