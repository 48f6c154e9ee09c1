import { evenlySpaced } from "../collections";
import { countOf } from "../wording";
import type { Designer, Task } from "./designer";
import { diagnose } from "./diagnose";
import { hardeningLadders, type Ladder, stageLadder, trimmingLadders } from "./ladders";
import { type Candidate, Prober } from "./prober";
import type { Probe } from "./record";
import { findSolution, type RecordedSuccesses } from "./solution";

const SWEPT_RUNGS = 12;

/** Finds where a ladder crosses the band. `easy` is the rung on the easy side of a crossing that skipped it. */
async function bisect(
  prober: Prober,
  ladder: Ladder,
  from: "hard" | "easy",
): Promise<{ settled: boolean; easy?: Candidate }> {
  let [mild, strong] = [-1, ladder.length];
  let easy: Candidate | undefined;
  // The strongest rung goes first: if even that changes too little, one batch rules the ladder out.
  for (let rung = ladder.length - 1; strong - mild > 1; rung = Math.floor((mild + strong) / 2)) {
    const reading = await prober.read(ladder[rung]!);
    if (reading === "settled") return { settled: true };
    if (reading === "unpaid") break;
    if (reading === "easy") easy = ladder[rung];
    if (reading === from) mild = rung;
    else strong = rung;
  }
  return { settled: false, easy };
}

async function anySettles(prober: Prober, ladders: readonly Ladder[]): Promise<boolean> {
  for (const ladder of ladders) if ((await bisect(prober, ladder, "easy")).settled) return true;
  return false;
}

/** Bisection takes a stronger change to have a stronger effect, which not every task honours. */
async function sweep(prober: Prober, ladders: readonly Ladder[]): Promise<void> {
  for (const candidate of ladders.flatMap((ladder) => evenlySpaced(ladder, SWEPT_RUNGS))) {
    if (prober.best() || (await prober.read(candidate)) === "unpaid") return;
  }
}

async function ease(prober: Prober, task: Task, stages: Ladder): Promise<void> {
  const { settled, easy } = await bisect(prober, stages, "hard");
  if (!settled && !(easy && (await anySettles(prober, trimmingLadders(task, easy))))) await sweep(prober, [stages]);
}

async function harden(prober: Prober, task: Task): Promise<void> {
  const ladders = hardeningLadders(task);
  if (!(await anySettles(prober, ladders))) await sweep(prober, ladders);
}

function whyNothing({ settings }: Task, prober: Prober, probes: readonly Probe[]): string {
  const error = probes.find(({ tally }) => tally.firstError !== null)?.tally.firstError;
  const cause = prober.exhausted
    ? `The search spent its ${countOf(settings.searchRollouts, "rollout")} and found no change that is clearly in the band.`
    : "No change that the search knows is clearly in the band.";
  return error ? `${cause} Some rollouts ended in an error: ${error}` : cause;
}

/** Needs no model. It proposes only what its own rollouts put inside the band, so a lucky validation is not enough. */
export function searchDesigner(recorded?: RecordedSuccesses): Designer {
  return (task, workshop) => {
    const prober = new Prober(workshop, task);
    const diagnosis = diagnose(task);

    async function search(): Promise<string | undefined> {
      if (task.standing === "too-easy") return void (await harden(prober, task));
      const { actions, account } = await findSolution(workshop, task, recorded);
      if (actions === null) {
        return `No successful trajectory of task seed ${task.seed} was found in ${account}, so there is nothing to cut a Stage from. Roll out a stronger policy on this seed first, or let a model design.`;
      }
      if (actions.length < 2) return "The task is solved in one step, so there is nothing to cut a Stage from.";
      return void (await ease(prober, task, stageLadder(actions, account)));
    }

    return async (earlier) => {
      const last = earlier.at(-1)?.attempt;
      if (last?.tally) prober.learn({ change: last.change!, wrappers: last.wrappers }, last.tally);
      const obstacle = await search();
      const [best, probes] = [prober.best(), prober.takeProbes()];
      return best
        ? { kind: "wrappers", diagnosis, change: `${best.change}.`, wrappers: best.wrappers, probes }
        : { kind: "give-up", diagnosis, reason: obstacle ?? whyNothing(task, prober, probes), probes };
    };
  };
}
