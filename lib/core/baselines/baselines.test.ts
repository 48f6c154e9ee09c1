import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { poolFromText } from "@/test/select-from-text";
import { noStep, runWithoutSolver, subjectOf } from "@/test/studies";
import { countFrequencies } from "../profiles/frequencies";
import { buildProfiles } from "../profiles/profiles";
import { UNEDITED_VOCABULARY } from "../profiles/vocabulary";
import { compareWithBaselines } from "./compare";
import { distributionOf } from "./distribution";
import { measureHoldoutCoverage } from "./holdout-coverage";
import { measureRandomSets } from "./random-figures";
import { randomSetsLike } from "./random-sets";

const FILES = {
  "profiles.csv": "environment,tags\na,x;y\nb,x;y\nc,z\nd,w\n",
  "catalog.csv": "environment,category,cost\na,one,1\nb,one,2\nc,one,4\nd,two,8\n",
};
const COSINES = "a,b,cosine\na,b,1\na,c,-0.6\na,d,0.2\nb,c,-0.6\nb,d,0.2\nc,d,-0.3\n";

async function baselines(files, asked, seed = 0) {
  const result = await compareWithBaselines(
    subjectOf(await poolFromText(files), asked),
    seed,
    runWithoutSolver,
    noStep,
  );
  return { ...result, row: Object.fromEntries(result.rows.map((row) => [row.key, row])) };
}

describe("a distribution", () => {
  it("counts ties as half, through floating-point noise, and leaves unknown values out", () => {
    const { sets, standing, histogram } = distributionOf([0.1, 0.1 + 0.2, 0.3, null, 0.9, 0.2], 0.3);
    expect(sets).toBe(5);
    expect(standing).toEqual({ below: 2, equal: 2, above: 1, percentile: 60 });
    expect(histogram.map(({ count }) => count)).toEqual([1, 1, 2, 1]);
    expect(distributionOf([null], 1)).toBeNull();
    expect(distributionOf([1], null).standing).toBeNull();
  });

  it("has the central 95% of 0 to 1,000, and every value in its histogram", () => {
    const { low, median, high, histogram } = distributionOf([...Array(1001).keys()], 0);
    expect([low, median, high]).toEqual([25, 500, 975]);
    expect(histogram.reduce((sum, { count }) => sum + count, 0)).toBe(1001);
  });
});

describe("baselines", () => {
  it("match the figures and the six possible pairs worked out by hand", async () => {
    const { row, random } = await baselines({ ...FILES, "cosines.csv": COSINES }, { budget: 2 });
    // AES takes a, then d: c conflicts with a. Likeness to the nearest is 1 for a, b and d, and (0 + 0.35) / 2 for c.
    expect(row.selection.set).toMatchObject({ picks: ["a", "d"], covered: 3 });
    expect(row.selection.set.figures).toEqual({
      coverage: 0.75,
      redundancy: 0,
      conflict: 0,
      representativeness: expect.closeTo(3.175 / 4, 9),
      cost: 9,
    });
    expect(row["no-conflict"].set).toMatchObject({ picks: ["a", "c"], shared: 1, figures: { conflict: 0.6 } });
    expect(row.pool.set.figures).toMatchObject({
      redundancy: expect.closeTo(1 / 6, 9),
      conflict: expect.closeTo(1.5 / 6, 9),
      cost: 15,
    });
    expect(row.selection.byConstruction).toEqual(["coverage", "redundancy", "conflict"]);
    expect(row["no-redundancy"].byConstruction).toEqual(["coverage", "conflict"]);
    expect(row.representative.byConstruction).toEqual(["representativeness"]);

    const { histogram } = random.figures.cost;
    expect(histogram.map(({ low }) => low)).toEqual([3, 5, 6, 9, 10, 12]);
    for (const { count } of histogram) expect(Math.abs(count - 1000 / 6)).toBeLessThan(40);
    // Two pairs of six cover less, and four tie.
    expect(Math.abs(random.figures.coverage.standing.percentile - 200 / 3)).toBeLessThan(3);
  });

  it("leave missing figures null, and say why a method did not run", async () => {
    const { row, random } = await baselines({ "profiles.csv": FILES["profiles.csv"] }, { budget: 2 });
    expect(row.selection.set.figures).toMatchObject({ conflict: null, cost: null });
    expect(random.figures).toMatchObject({ conflict: null, cost: null });
    expect(row.embedding).toMatchObject({ set: null, note: expect.stringContaining("needs embeddings") });
    expect(row["no-conflict"]).toMatchObject({ set: null, note: expect.stringContaining("No gradients") });
  });

  it("honour pins, bans and filters, but not hand picks", async () => {
    const filters = { catalog: [{ field: "category", values: ["one"] }] };
    const { random, row } = await baselines(FILES, { budget: 2, pins: ["c"], bans: ["a"], filters });
    expect(random.figures.cost.histogram).toEqual([{ low: 6, high: 6, count: 1000 }]);
    expect(random.description).toContain("no choice");
    expect(row.representative.set.picks).toEqual(["c", "b"]);
    const byHand = await baselines(FILES, { method: "manual", pins: ["a", "b"] });
    expect(byHand.random.figures.cost.histogram).toHaveLength(6);
    expect(byHand.row.aes.set.picks).toEqual(["a", "c"]);
  });

  it("follow the seed, and nothing about a held-out environment", async () => {
    const plain = await baselines(FILES, { budget: 2 }, 1);
    expect((await baselines(FILES, { budget: 2 }, 2)).random).not.toEqual(plain.random);
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom("0", "bb", "z"),
        fc.subarray(["k", "w", "x"], { minLength: 1 }),
        async (id, tags) => {
          const files = { ...FILES, "more.csv": `environment,tags\n${id},${tags.join(";")}\n`, "holdout.txt": id };
          expect(await baselines(files, { budget: 2 }, 1)).toEqual(plain);
        },
      ),
      { seed: 1, numRuns: 6 },
    );
  });

  it("compute a costly figure on fewer sets, and say so", async () => {
    const subject = subjectOf(await poolFromText(FILES), { budget: 2 });
    // Two members and four environments make 8 comparisons a set.
    const { figures, notes } = await measureRandomSets(subject, randomSetsLike(subject, 0), noStep, 800);
    expect(figures.filter(({ representativeness }) => representativeness !== null)).toHaveLength(100);
    expect(figures.filter(({ coverage }) => coverage !== null)).toHaveLength(1000);
    expect(notes).toEqual([expect.stringContaining("first 100 random sets")]);
  });
});

it("tells held-out abilities that were missed from those that no candidate could cover", async () => {
  const pool = await poolFromText({
    "profiles.csv": `${FILES["profiles.csv"]}exam,alien;w;X;z\nquiz,x\n`,
    "catalog.csv": "environment,category\nblank,one\n",
    "holdout.txt": "exam\nquiz\nblank\n",
  });
  const subject = subjectOf(pool, { budget: 1, bans: ["d"] });
  const { profile } = subject.settings;
  const heldOut = pool.environments.filter((environment) => environment.heldOut);
  const profiles = buildProfiles(countFrequencies(heldOut, profile, UNEDITED_VOCABULARY), profile);
  const coverage = await measureHoldoutCoverage(subject, profiles, noStep);
  expect(coverage).toMatchObject({ abilities: 4, covered: 1, share: 0.25, missed: ["z"], unreachable: ["alien", "w"] });
  expect(coverage.random.standing).toMatchObject({ equal: 1000, percentile: 50 });
  expect(coverage.environments).toMatchObject([
    { environment: "blank", share: null, randomMean: null },
    { environment: "exam", share: 0.25, randomMean: 0.25 },
    { environment: "quiz", share: 1, randomMean: expect.closeTo(2 / 3, 1) },
  ]);
});
