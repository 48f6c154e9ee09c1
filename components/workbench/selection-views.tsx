"use client";

import { memo, type ReactNode } from "react";
import type { SelectionFigures } from "@/lib/core/selection/result";
import { CoverageCurve, CoverageGraph, Uncovered } from "./coverage-views";
import { EnvironmentPicker } from "./environment-picker";
import { FocusProvider, useFocus } from "./focus";
import { FocusPanel, type ViewProps } from "./focus-panel";
import { GreedyGap } from "./greedy-gap";
import { Caveats, Headline } from "./headline";
import { AbilityMatrix, PairHeatmaps } from "./matrix-views";
import { PicksTable } from "./picks-table";
import { pickedIds } from "./run-facts";
import { useWhileInView } from "./use-while-in-view";

function WhyNotPicker({ poolId, run }: ViewProps): ReactNode {
  const { choose } = useFocus();
  return (
    <EnvironmentPicker
      poolId={poolId}
      label="Why not"
      className="w-52"
      align="right"
      includeHeldOut
      exclude={pickedIds(run.result)}
      onPick={(environment) => choose({ environment })}
    />
  );
}

/** Each has thousands of cells, so one that is off screen does not hold up a slider. */
function Matrices({ view: View, figures }: { view: typeof AbilityMatrix; figures: SelectionFigures }): ReactNode {
  const [shown, element] = useWhileInView(figures);
  return (
    <div ref={element}>
      <View figures={shown} />
    </div>
  );
}

/** One run's linked views, for the workbench and for a saved selection. */
export const SelectionViews = memo(function SelectionViews(props: ViewProps): ReactNode {
  const { poolId, run, edit, canExplain } = props;
  return (
    <FocusProvider>
      <div className="@container flex min-w-0 flex-col gap-3">
        <Headline result={run.result}>
          {edit && run.settings.method === "aes" && (
            <GreedyGap poolId={poolId} poolSize={run.result.poolSize} settings={run.settings} edit={edit} />
          )}
        </Headline>
        <Caveats poolId={poolId} result={run.result} method={run.settings.method} />
        <PicksTable run={run} edit={edit} actions={canExplain && <WhyNotPicker {...props} />} />
        <div className="grid gap-3 @3xl:grid-cols-[minmax(0,5fr)_minmax(0,3fr)]">
          <CoverageGraph run={run} />
          <div className="flex min-w-0 flex-col gap-3">
            <CoverageCurve result={run.result} />
            <Uncovered result={run.result} />
          </div>
        </div>
        <Matrices view={AbilityMatrix} figures={run.figures} />
        <Matrices view={PairHeatmaps} figures={run.figures} />
        <FocusPanel {...props} />
      </div>
    </FocusProvider>
  );
});
