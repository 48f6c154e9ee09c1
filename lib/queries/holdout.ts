import { getHoldout, type Holdout, setHoldout } from "@/lib/contracts/holdout";
import { ApiError, type EndpointQuery, endpointQuery, useApiMutation } from "./client";

export type Split = Pick<Holdout, "environments" | "groups">;
export type HoldoutGroup = Split["groups"][number];

export const NO_SPLIT: Split = { environments: [], groups: [] };

export function holdoutQuery(poolId: string): EndpointQuery<typeof getHoldout> {
  return endpointQuery(getHoldout, { params: { poolId } });
}

export function hasGroup(groups: readonly HoldoutGroup[], { field, value }: HoldoutGroup): boolean {
  return groups.some((group) => group.field === field && group.value === value);
}

export function addToSplit(split: Split, { environments = [], groups = [] }: Partial<Split>): Split {
  return {
    environments: [...new Set([...split.environments, ...environments])],
    groups: [...split.groups, ...groups.filter((group) => !hasGroup(split.groups, group))],
  };
}

export function removeFromSplit(split: Split, { environments = [], groups = [] }: Partial<Split>): Split {
  const released = new Set(environments);
  return {
    environments: split.environments.filter((id) => !released.has(id)),
    groups: split.groups.filter((group) => !hasGroup(groups, group)),
  };
}

export interface SplitEditor {
  save: (split: Split, options?: { confirmUnknown?: boolean; onSaved?: () => void }) => void;
  reset: () => void;
  isPending: boolean;
  error: Error | null;
}

const CONFLICT = "The pool was changed elsewhere, so this was not saved. The newest split is shown: try again.";

/** Saves against the version on screen, so that a change made elsewhere is never overwritten unseen. */
export function useSplitEditor(poolId: string, { version }: Holdout): SplitEditor {
  const { mutate, reset, isPending, error } = useApiMutation(setHoldout);
  return {
    save: ({ environments, groups }, { confirmUnknown, onSaved } = {}) =>
      mutate({ params: { poolId }, body: { version, environments, groups, confirmUnknown } }, { onSuccess: onSaved }),
    reset,
    isPending,
    error: error instanceof ApiError && error.status === 409 ? new ApiError(CONFLICT, 409) : error,
  };
}
