import type { z } from "zod";
import type { Holdout, setHoldout as setEndpoint } from "@/lib/contracts/holdout";
import { unwrapId } from "@/lib/core/importers/id-list";
import {
  drawHoldout as draw,
  type HoldoutDraw,
  type HoldoutGroup,
  inGroup,
  UnknownHoldoutError,
} from "@/lib/core/pool/holdout";
import { InputError } from "@/lib/core/problem";
import { changeLayout } from "@/lib/server/db/pools";
import { ConflictError } from "@/lib/server/errors";
import { heldOutMembers } from "./holdout-members";
import { tryChange } from "./layout";
import { loadPool } from "./load-pool";
import type { PoolView } from "./pool-view";

export async function getHoldout(poolId: string): Promise<Holdout> {
  const view = await loadPool(poolId);
  const { layoutVersion, holdoutGroups } = view.stored.row;
  return {
    version: layoutVersion,
    environments: view.pool.heldOutIds,
    groups: holdoutGroups,
    members: heldOutMembers(view),
  };
}

export async function setHoldout(poolId: string, request: z.output<typeof setEndpoint.body>): Promise<Holdout> {
  const view = await loadPool(poolId);
  const conflict = new ConflictError(
    "The pool's files or split have changed since you loaded them. Reload, then try again.",
  );
  if (request.version !== view.stored.row.layoutVersion) throw conflict;

  const heldOutIds = request.environments
    .map((line) => view.pool.ids.find(line) ?? unwrapId(line))
    .filter((id) => id !== "");
  const unknown = heldOutIds.filter((id) => view.pool.ids.find(id) === null);
  if (unknown.length > 0 && !request.confirmUnknown) {
    throw new UnknownHoldoutError(
      unknown.map((environment) => ({ environment, file: null, line: null })),
      view.pool.ids,
    );
  }
  const { layout } = tryChange(view, { heldOutIds, heldOutGroups: checkedGroups(view, request.groups) });
  if (!(await changeLayout(layout))) throw conflict;
  return getHoldout(poolId);
}

// A mistyped group would hold nothing out, and so leak as a mistyped id does.
function checkedGroups(view: PoolView, groups: readonly HoldoutGroup[]): HoldoutGroup[] {
  const keyOf = ({ field, value }: HoldoutGroup): string => JSON.stringify([field, value]);
  const stored = new Set(view.stored.row.holdoutGroups.map(keyOf));
  for (const group of groups) {
    if (stored.has(keyOf(group)) || view.pool.environments.some((environment) => inGroup(environment, group))) continue;
    throw new InputError(`No environment's catalog gives "${group.field}" as "${group.value}".`);
  }
  return [...new Map(groups.map((group) => [keyOf(group), group])).values()];
}

export async function drawHoldout(
  poolId: string,
  request: { count: number; seed: number; field?: string },
): Promise<HoldoutDraw> {
  return draw((await loadPool(poolId)).pool.environments, request);
}
