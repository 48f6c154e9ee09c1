import type { z } from "zod";
import { changeHoldout } from "@/lib/contracts/holdout";
import { ApiError, useApiMutation } from "./client";

export type SplitChange = Omit<z.input<typeof changeHoldout.body>, "version">;

export interface SplitEditor {
  save: (change: SplitChange, onSaved?: () => void) => void;
  reset: () => void;
  isPending: boolean;
  error: Error | null;
}

const CONFLICT = "The pool was changed elsewhere, so this was not saved. The newest split is shown: try again.";

/** Saves against the version on screen, so that a change made elsewhere is never overwritten unseen. */
export function useSplitEditor(poolId: string, { version }: { version: number }): SplitEditor {
  const { mutate, reset, isPending, error } = useApiMutation(changeHoldout);
  return {
    save: (change, onSuccess) => mutate({ params: { poolId }, body: { version, ...change } }, { onSuccess }),
    reset,
    isPending,
    error: error instanceof ApiError && error.status === 409 ? new ApiError(CONFLICT, 409) : error,
  };
}
