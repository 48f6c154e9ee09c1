import { expect, test } from "vitest";
import { liveBranch } from "./run-log";

const start = (segment: string, hour: number, parent: { segment: string; seq: number } | null = null) => ({
  segment,
  time: `2026-01-01T0${hour}:00:00.000Z`,
  parent,
});

test("the later of two resumes from one run is the live branch", () => {
  const starts = [start("c", 3, { segment: "a", seq: 4 }), start("a", 1), start("b", 2, { segment: "a", seq: 9 })];
  expect(liveBranch(starts)).toEqual([
    { segment: "a", lastSeq: 4 },
    { segment: "c", lastSeq: null },
  ]);
});

test("a resume on a machine with a slow clock still outranks its parent", () => {
  expect(liveBranch([start("a", 5), start("b", 1, { segment: "a", seq: 2 })]).at(-1)?.segment).toBe("b");
});

test("a loop of parents ends", () => {
  const toA = { segment: "a", seq: 1 };
  const starts = [start("a", 1, { segment: "b", seq: 1 }), start("b", 2, toA), start("c", 3, toA)];
  expect(liveBranch(starts).map(({ segment }) => segment)).toEqual(["b", "a", "c"]);
});
