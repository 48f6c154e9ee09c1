"use client";

import { createContext, use } from "react";

export const ReadOnlyContext = createContext(false);

export interface Writes {
  /** The control stores or starts something, so it is off for a read-only token. */
  writes?: boolean;
}

export function useReadOnly(): boolean {
  return use(ReadOnlyContext);
}

/** Props to spread last on a control. */
export function useWriteLock(writes: boolean): { disabled: true; title: string } | undefined {
  return useReadOnly() && writes ? { disabled: true, title: "Your access is read-only" } : undefined;
}
