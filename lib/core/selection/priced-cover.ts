import { median, range } from "d3";
import { type CoverProblem, type CoverSolution, demandsOf, isCover, objectiveOf, weightOf } from "./cover";

const ROUNDS = 10;
const STEPS_A_ROUND = 50;
/** Of a price, as a share of the median weight. Each round's is shorter. */
const FIRST_STRIDE = 0.01;
const STRIDE_DECAY = 0.7;
/** A common row can be in thousands of bargains, which would throw its price to 0 at once. */
const MOST_STRIDES_DOWN = 30;
const SHORTLIST_A_ROW = 5;

/** A price for each row. Whatever they are, they bound the least cover from below (Lagrangian relaxation). */
class Prices {
  readonly values: Float64Array;
  /** Each column's weight, less the prices of its rows. One with a negative margin is a bargain. */
  readonly margins: Float64Array;
  readonly firstStride: number;
  private readonly weights: Float64Array;
  private readonly rows: Int32Array;
  private readonly lengths: Int32Array;

  constructor(private readonly problem: CoverProblem) {
    const { columns, rowCount } = problem;
    this.weights = Float64Array.from(columns, (_, column) => weightOf(problem, column));
    this.rows = Int32Array.from(columns.flat());
    this.lengths = Int32Array.from(columns, ({ length }) => length);
    this.margins = new Float64Array(columns.length);
    this.values = new Float64Array(rowCount);
    this.firstStride = FIRST_STRIDE * median(this.weights)!;
  }

  /** Raises the prices of rows that the bargains leave short, and lowers the rest. Returns the bound before that. */
  step(stride: number): number {
    const { values, margins, weights, rows, lengths } = this;
    const shortfall = Int32Array.from(demandsOf(this.problem));
    let bound = shortfall.reduce((sum, demand, row) => sum + demand * values[row]!, 0);
    for (let column = 0, start = 0; column < margins.length; start += lengths[column++]!) {
      const end = start + lengths[column]!;
      let margin = weights[column]!;
      for (let at = start; at < end; at++) margin -= values[rows[at]!]!;
      margins[column] = margin;
      if (margin >= 0) continue;
      for (let at = start; at < end; at++) shortfall[rows[at]!]!--;
      bound += margin;
    }
    shortfall.forEach((short, row) => {
      values[row] = Math.max(0, values[row]! + stride * Math.max(-MOST_STRIDES_DOWN, short));
    });
    return bound;
  }
}

/** Greedy, among these columns, by what each is worth at these prices. Then it drops what it can do without. */
function coverAt(problem: CoverProblem, prices: Float64Array, open: number[]): number[] {
  const needs = demandsOf(problem);
  const holders = needs.map((): number[] => []);
  const rowsAt = open.map((column) => problem.columns[column]!);
  for (const [at, rows] of rowsAt.entries()) for (const row of rows) holders[row]!.push(at);
  const fresh = Int32Array.from(rowsAt, ({ length }) => length);
  const margins = Float64Array.from(open, (column, at) =>
    rowsAt[at]!.reduce((margin, row) => margin - prices[row]!, weightOf(problem, column)),
  );
  const chosen: number[] = [];
  for (;;) {
    let [best, bestScore] = [-1, Infinity];
    for (let at = 0; at < open.length; at++) {
      if (fresh[at]! <= 0) continue;
      const score = margins[at]! > 0 ? margins[at]! / fresh[at]! : margins[at]! * fresh[at]!;
      if (score < bestScore) [best, bestScore] = [at, score];
    }
    if (best < 0) break;
    chosen.push(open[best]!);
    fresh[best] = 0;
    for (const row of rowsAt[best]!) {
      if (--needs[row]! !== 0) continue;
      for (const at of holders[row]!) {
        fresh[at]!--;
        margins[at]! += prices[row]!;
      }
    }
  }
  const needed = chosen.filter((column) => {
    const rows = problem.columns[column]!;
    if (rows.some((row) => needs[row]! >= 0)) return true;
    for (const row of rows) needs[row]!++;
    return false;
  });
  return needed.sort((a, b) => a - b);
}

/** The best bargains of each row. */
function shortlist(problem: CoverProblem, margins: Float64Array): number[] {
  const room = demandsOf(problem).map((demand) => demand + SHORTLIST_A_ROW);
  return range(margins.length)
    .sort((a, b) => margins[a]! - margins[b]!)
    .filter((column) => problem.columns[column]!.filter((row) => room[row]!-- > 0).length > 0);
}

/** Ever better covers and bounds, for a problem so large that an exact solver would find neither in time. */
export function* improveByPrices(problem: CoverProblem, start: CoverSolution): Generator<CoverSolution> {
  const prices = new Prices(problem);
  let { chosen, lowerBound } = start;
  for (let round = 0; round < ROUNDS; round++) {
    for (let step = 0; step < STEPS_A_ROUND; step++) {
      lowerBound = Math.max(lowerBound, prices.step(prices.firstStride * STRIDE_DECAY ** round));
    }
    const cover = coverAt(problem, prices.values, shortlist(problem, prices.margins));
    const isBetter = !chosen || objectiveOf(problem, cover) < objectiveOf(problem, chosen);
    if (isBetter && isCover(problem, cover)) chosen = cover;
    yield { chosen, lowerBound, status: "unfinished" };
  }
}
