import { type AbilityEntry, Inventory } from "@/lib/core/vocabulary/inventory";
import { tallyRawLabels } from "@/lib/core/vocabulary/raw-labels";
import type { PoolView } from "./pool-view";

const inventories = new WeakMap<PoolView, Inventory>();

/** The only way from a pool to its vocabulary's data, and held-out environments do not take it. */
export function inventoryOf(view: PoolView): Inventory {
  const inventory =
    inventories.get(view) ??
    new Inventory(tallyRawLabels(view.pool.environments.filter(({ heldOut }) => !heldOut)), view.vocabulary);
  inventories.set(view, inventory);
  return inventory;
}

/** Commonest first. */
export function visibleAbilities(view: PoolView): AbilityEntry[] {
  return inventoryOf(view)
    .all()
    .filter(({ hidden }) => !hidden);
}
