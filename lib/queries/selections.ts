import { replaceEqualDeep, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { FIRST_IDS } from "@/lib/contracts/id-lists";
import {
  compareSelections,
  explainSelection,
  getSelection,
  listSelections,
  previewFigures,
  previewPicks,
  type SelectionPicks,
} from "@/lib/contracts/selections";
import type { SelectionSettings } from "@/lib/core/selection/settings";
import { type EndpointQuery, endpointQuery } from "./client";

export function selectionsQuery(poolId: string): EndpointQuery<typeof listSelections> {
  return endpointQuery(listSelections, { params: { poolId }, query: FIRST_IDS });
}

export function selectionQuery(selectionId: string): EndpointQuery<typeof getSelection> {
  return endpointQuery(getSelection, { params: { selectionId }, query: FIRST_IDS });
}

export function comparisonQuery(selectionId: string, otherId: string): EndpointQuery<typeof compareSelections> {
  return endpointQuery(compareSelections, { params: { selectionId, otherId }, query: FIRST_IDS });
}

export function whyNotQuery(
  poolId: string,
  settings: SelectionSettings,
  environment: string,
): EndpointQuery<typeof explainSelection> {
  return endpointQuery(explainSelection, { params: { poolId }, body: { settings, environment } });
}

export interface Preview {
  /** The last run that succeeded. It stays through later requests and their errors. */
  run: SelectionPicks | undefined;
  /** Whether `run` answers the present settings. */
  isCurrent: boolean;
  error: Error | null;
  retry: () => void;
}

/** A drag leaves a result for every value passed, so they are not kept for long. */
const KEEP_MS = 20_000;

/** It names only the settings that figures read, so a weight that changes no pick asks for nothing. */
export function figuresQuery(
  poolId: string,
  run: SelectionPicks | undefined,
): EndpointQuery<typeof previewFigures> & { gcTime: number } {
  const { profile, gradientSet, conflicts } = run?.settings ?? {};
  const picks = run?.result.selected.map(({ environment }) => environment) ?? [];
  const body = { settings: { profile, gradientSet, conflicts }, picks };
  return { ...endpointQuery(previewFigures, { params: { poolId }, body }), gcTime: KEEP_MS };
}

export function useSelectionPreview(poolId: string, settings: SelectionSettings): Preview {
  const { data, error, refetch } = useQuery({
    ...endpointQuery(previewPicks, { params: { poolId }, query: FIRST_IDS, body: { settings } }),
    gcTime: KEEP_MS,
  });
  const [last, setLast] = useState({ data, run: data });
  // Parts that did not change keep their identity, so their rows do not redraw.
  if (data && data !== last.data) setLast({ data, run: replaceEqualDeep(last.run, data) });
  return { run: last.run, isCurrent: data !== undefined && !error, error, retry: () => void refetch() };
}
