import { InputError } from "../problem";
import type { Candidates } from "./candidates";
import { describeSelection } from "./describe";
import type { SelectionResult } from "./result";
import { Scoreboard } from "./scoreboard";
import type { SelectionSettings } from "./settings";

/** Rises whenever the same inputs and settings could give other picks. */
export const METHOD_VERSION = 1;

/** `settings` has been through `resolveConstraints`. `beforePick` sees the scores of each step. */
export function runSelection(
  candidates: Candidates,
  settings: SelectionSettings,
  beforePick?: (board: Scoreboard) => void,
): SelectionResult {
  if (candidates.profiles.every((profile) => profile === null)) {
    throw new InputError(
      "No environment that is open to selection has a profile. Import labelled trajectories or a profile table.",
    );
  }
  const indicesOf = (ids: string[]): number[] => ids.map((id) => candidates.indexOf.get(id)!);
  const board = new Scoreboard(candidates, settings.weights, indicesOf(settings.bans));

  for (const pin of indicesOf(settings.pins)) {
    beforePick?.(board);
    board.take(
      pin,
      true,
      board.leaders().find((leader) => leader !== pin),
    );
  }
  const stopReason = settings.method === "manual" ? "manual" : pickGreedily(board, settings.budget, beforePick);
  return describeSelection(candidates, settings, board, stopReason);
}

function pickGreedily(
  board: Scoreboard,
  budget: number | null,
  beforePick?: (board: Scoreboard) => void,
): SelectionResult["stopReason"] {
  while (board.picks.length < (budget ?? Infinity)) {
    if (!board.hasEligible) {
      if (budget === null) return "covered";
      board.startRound();
      if (!board.hasEligible) return "exhausted";
    }
    beforePick?.(board);
    const [best, runnerUp] = board.leaders();
    board.take(best!, false, runnerUp);
  }
  return "budget";
}
