import { useMemo, useState } from "react";
import { parseStack, type Stack } from "@/lib/core/environments/stack";

interface StackDraft {
  /** As the forms hold it, which may be invalid. */
  draft: Stack;
  setDraft: (draft: Stack) => void;
  problem: Error | null;
  lastValid: Stack;
}

function problemOf(draft: Stack): Error | null {
  try {
    parseStack(draft, null);
    return null;
  } catch (error) {
    return error as Error;
  }
}

/** Kept for as long as the browser's tab, since code is too long for the URL. */
export function useStackDraft(storageKey: string, saved: Stack): StackDraft {
  const [{ draft, lastValid }, setState] = useState<Pick<StackDraft, "draft" | "lastValid">>(
    () => JSON.parse(sessionStorage.getItem(storageKey) ?? "null") ?? { draft: saved, lastValid: saved },
  );
  function setDraft(next: Stack): void {
    const state = { draft: next, lastValid: problemOf(next) ? lastValid : next };
    setState(state);
    sessionStorage.setItem(storageKey, JSON.stringify(state));
  }
  return { draft, setDraft, lastValid, problem: useMemo(() => problemOf(draft), [draft]) };
}
