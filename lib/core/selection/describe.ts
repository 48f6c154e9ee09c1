import { compareCodePoints } from "../names";
import { countOf, listSome } from "../wording";
import type { Candidates } from "./candidates";
import type { SelectionResult } from "./result";
import type { Scoreboard } from "./scoreboard";
import type { SelectionSettings } from "./settings";

/** A finished selection's figures, and what its reader has to know about the pool. */
export function describeSelection(
  candidates: Candidates,
  settings: SelectionSettings,
  board: Scoreboard,
  stopReason: SelectionResult["stopReason"],
): SelectionResult {
  const { ids, profiles, target, holders, gradients } = candidates;
  const namesOf = (abilities: number[]): string[] =>
    abilities.map((ability) => candidates.abilityNames[ability]!).sort(compareCodePoints);
  const banned = new Set(settings.bans);
  const uncovered = target.filter((ability) => !board.covered.has(ability));
  const profiledPicks = board.members.filter((index) => profiles[index] !== null).length;
  const measuredPicks = board.members.filter((index) => gradients?.isMeasured(index)).length;

  const result: SelectionResult = {
    selected: board.picks,
    covered: board.covered.size,
    target: target.length,
    uncovered: namesOf(uncovered),
    unreachable: namesOf(uncovered.filter((ability) => holders[ability]!.every((index) => banned.has(ids[index]!)))),
    stopReason,
    poolSize: ids.length,
    conflictTerm: gradients ? "on" : "off",
    noProfile: ids.filter((_, index) => profiles[index] === null),
    noCoreAbility: ids.filter((_, index) => profiles[index]?.core.length === 0),
    unmeasured: gradients ? ids.filter((_, index) => !gradients.isMeasured(index)) : [],
    meanSimilarity: meanOverPairs(board.sums.similarity, profiledPicks),
    meanConflict: meanOverPairs(board.sums.conflict, measuredPicks),
    warnings: [],
  };
  return { ...result, warnings: warningsFor(result, candidates, settings) };
}

function meanOverPairs(sum: number, members: number): number | null {
  return members < 2 ? null : sum / ((members * (members - 1)) / 2);
}

function warningsFor(result: SelectionResult, { target, holders }: Candidates, settings: SelectionSettings): string[] {
  const warnings: string[] = [];
  if (target.length === 0) {
    warnings.push(
      `No ability reaches the core threshold of ${settings.profile.coreFrequency}, so there is nothing to cover.`,
    );
  }
  if (result.conflictTerm === "off") warnings.push("No gradients are in use, so the conflict term is off.");
  if (result.stopReason === "exhausted") {
    warnings.push(
      `Stopped at ${countOf(result.selected.length, "pick")}, short of the budget of ${settings.budget}: no environment with a core ability is left.`,
    );
  }
  if (result.unreachable.length > 0) {
    warnings.push(`Unreachable, since only banned environments have them as core: ${listSome(result.unreachable)}.`);
  }
  const lone = target.filter((ability) => holders[ability]!.length === 1).length;
  if (lone * 2 > target.length) {
    warnings.push(
      `${lone} of the ${target.length} target abilities belong to one environment each, so covering them takes nearly all of those environments. The vocabulary probably needs merging.`,
    );
  }
  return warnings;
}
