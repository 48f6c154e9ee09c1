import { type TakeTurn, Turns } from "@/lib/server/turns";

const MAX_SOLVERS = 2;

/** Next bundles its own copy of this module, and the cap is for the whole process. */
const shared = globalThis as { envcuratorSolverTurns?: Turns };
shared.envcuratorSolverTurns ??= new Turns(MAX_SOLVERS);
const turns = shared.envcuratorSolverTurns;
let take = turns.take;

export const takeSolverTurn: TakeTurn = () => take();

export function runningSolvers(): number {
  return turns.taken;
}

/** For a pool's thread, whose solvers count among the main thread's. */
export function borrowSolverTurns(from: TakeTurn): void {
  take = from;
}
