import { mean, range } from "d3";
import { expect, it } from "vitest";
import { prepare } from "@/test/select-from-text";
import { assemblePool } from "../pool/assemble";
import { selectionFigures } from "./figures";

// Every frequency is 1 and transitions have no weight, so a similarity is shared tags / sqrt(tags × tags).
const tagsOf = (n) => [`a${n % 4}`, `b${n % 7}`, ...(n % 5 === 0 ? ["c"] : [])];
const similarity = (a, b) =>
  tagsOf(a).filter((tag) => tagsOf(b).includes(tag)).length / Math.sqrt(tagsOf(a).length * tagsOf(b).length);

function figuresOf(picks, measured = []) {
  const unknown = { model: null, success: null, reward: null, errored: false, truncated: null };
  const episodes = picks.map((n) => ({ ...unknown, key: `e${n}`, environment: `e${n}`, abilities: tagsOf(n) }));
  const gradients = measured.map((n) => ({ environment: `e${n}`, values: Float64Array.of(Math.cos(n), Math.sin(n)) }));
  const vectors = { kind: "vectors", id: "g", file: "g", layer: 0, dimension: 2, provenance: {}, gradients };
  const pool = assemblePool({
    sources: [{ kind: "episodes", id: "e", file: "e", layer: 0, episodes }, ...(measured.length > 0 ? [vectors] : [])],
  });
  return selectionFigures(
    prepare(pool, { profile: { transitionWeight: 0 } }).candidates,
    picks.map((n) => `e${n}`),
  );
}

function meansOverPairs(groups, value) {
  return groups.map((first) =>
    groups.map((second) => {
      const found = mean(first.flatMap((a) => second.filter((b) => a !== b).map((b) => value(a, b))));
      return found === undefined ? null : expect.closeTo(found, 6);
    }),
  );
}

it("gives 100 picks a row each", () => {
  expect(figuresOf(range(100)).groups).toBeUndefined();
});

it("groups all of a larger selection in pick order, and leaves unmeasured pairs unknown", () => {
  const picks = range(103).reverse();
  const isMeasured = (n) => n < 98;
  const { groups, abilities } = figuresOf(picks, picks.filter(isMeasured));
  const members = range(35).map((group) => picks.slice(3 * group, 3 * group + 3));
  expect(groups.ranks).toEqual([
    ...range(34).map((n) => ({ first: 3 * n + 1, last: 3 * n + 3 })),
    { first: 103, last: 103 },
  ]);
  expect(groups.profiles).toEqual(
    members.map((group) =>
      abilities.map((tag) => {
        const frequency = group.filter((n) => tagsOf(n).includes(tag)).length / group.length;
        return frequency > 0 ? { frequency, kind: "core" } : null;
      }),
    ),
  );
  expect(groups.similarity).toEqual(meansOverPairs(members, similarity));
  const measured = members.map((group) => group.filter(isMeasured));
  expect(groups.conflict).toEqual(meansOverPairs(measured, (a, b) => Math.max(0, -Math.cos(a - b))));
  expect(groups.conflictSample).toBeNull();
});

it("says when conflict rests on a sample, and has none without gradients", () => {
  const picks = range(501);
  expect(figuresOf(picks, picks).groups.conflictSample).toBe(10);
  expect(figuresOf(picks).groups).toMatchObject({ conflict: null, conflictSample: null });
});
