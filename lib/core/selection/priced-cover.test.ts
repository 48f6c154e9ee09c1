import fc from "fast-check";
import { expect, it } from "vitest";
import { firstSolution } from "./cover";
import { improveByPrices } from "./priced-cover";

const problemOf = (columns, more = {}) => ({
  rowCount: 6,
  columns,
  costs: [],
  objective: "size" as const,
  maxSize: null,
  maxCost: null,
  settleTies: false,
  ...more,
});
const improved = (problem) => [...improveByPrices(problem, firstSolution(problem))].at(-1);

it("gets past the bait that greedy takes, and proves it", () => {
  const problem = problemOf([
    [0, 1, 3, 4],
    [0, 1, 2],
    [3, 4, 5],
  ]);
  expect(firstSolution(problem)).toMatchObject({ chosen: [0, 1, 2], lowerBound: expect.closeTo(5 / 3) });
  expect(improved(problem)).toMatchObject({ chosen: [1, 2], lowerBound: expect.closeTo(2) });
});

it("gives a cover, and a bound that no cover is below", () => {
  const rows = [0, 1, 2, 3, 4, 5];
  const column = fc.tuple(fc.subarray(rows, { minLength: 1 }), fc.nat(9));
  fc.assert(
    fc.property(fc.array(column, { maxLength: 6 }), fc.constantFrom(1, 2), (drawn, demand) => {
      const all: [number[], number][] = [...drawn, [rows, 20], [rows, 25]];
      const demands = [demand, 1, 1, 1, 1, 1];
      const covers = (set) => rows.every((row) => set.filter(([own]) => own.includes(row)).length >= demands[row]);
      const subsets = Array.from({ length: 2 ** all.length }, (_, mask) => all.filter((_, at) => (mask >> at) & 1));
      const least = Math.min(...subsets.filter(covers).map((set) => set.reduce((sum, [, cost]) => sum + cost, 0)));
      const costs = all.map(([, cost]) => cost);
      const { chosen, lowerBound } = improved(
        problemOf(
          all.map(([own]) => own),
          { objective: "cost", costs, demands },
        ),
      );
      expect(covers(chosen.map((at) => all[at]))).toBe(true);
      expect(lowerBound).toBeLessThanOrEqual(least + 1e-9);
    }),
    { seed: 1, numRuns: 100 },
  );
});
