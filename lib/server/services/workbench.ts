import type { SelectionRun } from "@/lib/contracts/selections";
import { trustWarnings } from "@/lib/core/profiles/trust";
import { runSelection } from "@/lib/core/selection/aes";
import type { Candidates } from "@/lib/core/selection/candidates";
import { resolveConstraints } from "@/lib/core/selection/constraints";
import { factsOf } from "@/lib/core/selection/facts";
import { selectionFigures } from "@/lib/core/selection/figures";
import type { WhyNot } from "@/lib/core/selection/result";
import { NO_GRADIENTS, type SelectionSettings } from "@/lib/core/selection/settings";
import { explainWhyNot } from "@/lib/core/selection/why-not";
import { loadPool } from "./load-pool";
import type { PoolView } from "./pool-view";

export function prepareSelection(
  view: PoolView,
  asked: SelectionSettings,
): { settings: SelectionSettings; candidates: Candidates } {
  const gradientSet = view.gradientSet(asked.gradientSet)?.source.id ?? NO_GRADIENTS;
  const settings = { ...resolveConstraints(view.pool, asked), gradientSet };
  const candidates = view.candidates(settings.profile, gradientSet).counting(settings.conflicts);
  return { settings, candidates: { ...candidates, facts: factsOf(view.pool) } };
}

export function selectFrom(view: PoolView, asked: SelectionSettings): SelectionRun {
  const { settings, candidates } = prepareSelection(view, asked);
  const result = runSelection(candidates, settings);
  result.warnings.push(
    ...view.warnings,
    ...trustWarnings(view.pool.environments, candidates.frequencies, settings.profile),
  );
  return { settings, result, figures: selectionFigures(candidates, result) };
}

export async function previewSelection(poolId: string, settings: SelectionSettings): Promise<SelectionRun> {
  return selectFrom(await loadPool(poolId), settings);
}

export async function explainSelection(
  poolId: string,
  request: { settings: SelectionSettings; environment: string },
): Promise<WhyNot> {
  const view = await loadPool(poolId);
  const { settings, candidates } = prepareSelection(view, request.settings);
  return explainWhyNot(view.pool, candidates, settings, request.environment);
}
