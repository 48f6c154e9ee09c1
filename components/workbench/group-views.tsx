import { max } from "d3";
import { memo, type ReactNode } from "react";
import { Heatmap } from "@/components/charts/heatmap";
import { formatCount } from "@/components/ui/format";
import type { PickGroups, SelectionFigures } from "@/lib/core/selection/result";
import { NoGradients, omittedAbilitiesNote, profileCells } from "./matrix-views";

function labelsOf({ ranks }: PickGroups): string[] {
  return ranks.map(({ first, last }) =>
    first === last ? `Pick ${formatCount(first)}` : `Picks ${formatCount(first)}–${formatCount(last)}`,
  );
}

/** The heatmaps of a selection that has too many picks for a row each. */
export const GroupHeatmaps = memo(function GroupHeatmaps({
  figures,
  groups,
}: {
  figures: SelectionFigures;
  groups: PickGroups;
}): ReactNode {
  const { ranks, similarity, conflict, conflictSample } = groups;
  const rows = labelsOf(groups);
  const grouping = `All ${formatCount(ranks.at(-1)!.last)} picks in rank order, in groups of ${formatCount(ranks[0]!.last)}.`;
  const axes = { rows, columns: rows, columnLabels: ranks.map(({ first }) => String(first)) };
  const sample = conflictSample === null ? "" : ` Estimated on a sample of ${conflictSample} picks from each group.`;
  return (
    <>
      <Heatmap
        title="Environments by ability"
        caption={`${grouping} Target abilities are in the order in which they were covered.${omittedAbilitiesNote(figures)}`}
        rows={rows}
        columns={figures.abilities}
        scale={{ kind: "sequential", domain: [0, 1], label: "Mean frequency" }}
        missing="blank"
        missingLabel="In no pick's profile"
        {...profileCells(groups.profiles, rows, figures.abilities, { row: "picks", core: "Core in some pick" })}
      />
      <Heatmap
        title="Profile similarity"
        caption={`${grouping} A cell is the mean cosine of profile vectors, over pairs of different picks.`}
        values={similarity}
        scale={{ kind: "sequential", domain: [0, 1], label: "Mean similarity" }}
        missingLabel="No pair with profiles"
        {...axes}
      />
      {conflict ? (
        <Heatmap
          title="Gradient conflict"
          caption={`${grouping} A cell is the mean conflict over measured pairs, where only a negative cosine counts.${sample}`}
          values={conflict}
          scale={{ kind: "sequential", domain: [0, max(conflict.flat(), Number) || 1], label: "Mean conflict" }}
          missingLabel="No pair with gradients"
          {...axes}
        />
      ) : (
        <NoGradients />
      )}
    </>
  );
});
