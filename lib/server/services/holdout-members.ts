import type { Holdout } from "@/lib/contracts/holdout";
import { once } from "@/lib/core/collections";
import { inGroup } from "@/lib/core/pool/holdout";
import { TwinSearch } from "@/lib/core/profiles/twins";
import { mostSimilar } from "./neighbours";
import { perView } from "./per-view";

type Member = Holdout["members"][number];

/** The nearest takes a comparison with the whole pool. A near-twin takes few, unless most profiles are alike. */
const MAX_COMPARISONS = { nearest: 5_000_000, twins: 50_000_000 };

export const heldOutMembers = perView((view): Member[] => {
  const { environments } = view.pool;
  const twinSearch = once(
    () =>
      new TwinSearch(
        view.browsing().profiles.map((own, at) => (own && !environments[at]!.heldOut ? own.vector : null)),
      ),
  );

  function search(id: string, position: number): Pick<Member, "nearest" | "searched"> {
    if (position * environments.length < MAX_COMPARISONS.nearest) {
      const [nearest] = mostSimilar(view, id, 1);
      return { nearest: nearest ? { id: nearest.id, similarity: nearest.value } : null };
    }
    if (twinSearch().comparisons > MAX_COMPARISONS.twins) return { nearest: null, searched: "nothing" };
    const { profiles, indexOf } = view.browsing();
    const own = profiles[indexOf.get(id)!];
    const twin = own ? twinSearch().nearestTwin(own.vector) : null;
    return { nearest: twin && { id: environments[twin.index]!.id, similarity: twin.similarity }, searched: "twins" };
  }

  return environments
    .filter(({ heldOut }) => heldOut)
    .map((environment, position) => ({
      id: environment.id,
      group: view.stored.row.holdoutGroups.find((group) => inGroup(environment, group)) ?? null,
      heldOutWith: environment.heldOutWith,
      ...search(environment.id, position),
    }));
});
