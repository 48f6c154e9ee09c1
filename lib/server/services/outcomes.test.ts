import { expect, test } from "vitest";
import * as api from "@/lib/contracts/outcomes";
import { useTestDatabase } from "@/test/database";
import { jsonLines, poolWith } from "@/test/pools";
import { listOutcomes, previewSuccessRule, setSuccessRule } from "./outcomes";

useTestDatabase();

const LOG = jsonLines(
  [
    { environment: "binary", model: "m1", reward: 1 },
    { environment: "binary", model: "m2", reward: 0 },
    { environment: "binary", model: "m2", reward: 0, truncated: true },
    { environment: "binary", model: "m2", reward: 0.3, error: "timeout" },
    { environment: "binary", model: "m2" },
    { environment: "flagged", success: false, reward: 0.9 },
    { environment: "graded", model: "m1", reward: 1 },
    { environment: "graded", model: "m2", reward: 0.5 },
    { environment: "graded", model: "m2", reward: -0.3 },
    { environment: "silent" },
  ].map((record) => ({ ...record, messages: [{ role: "user", content: "Go." }] })),
);

function list(poolId: string, query = {}) {
  return listOutcomes(poolId, api.listOutcomes.query.parse(query));
}

async function rates(poolId: string, query = {}) {
  return (await list(poolId, query)).rows.map(({ environment, verdict, outcomes }) => [
    environment,
    verdict,
    outcomes.successRate,
  ]);
}

test("says what decides success, and gives no rate where nothing does", async () => {
  const poolId = await poolWith({ "log.jsonl": LOG });
  expect(await rates(poolId)).toEqual([
    ["binary", "inferred", 1 / 3],
    ["flagged", "flag", 0],
    ["graded", "none", null],
    ["silent", "unscored", null],
  ]);
  const { counts, needRule, rows } = await list(poolId, { show: "needs-rule" });
  expect(counts).toEqual({ success: 1, failure: 2, truncated: 1, error: 1, unscored: 2, undecided: 3 });
  expect(needRule).toEqual(["graded"]);
  expect(rows).toMatchObject([
    { rewards: { lowest: -0.3, highest: 1 }, outcomes: { meanReward: expect.closeTo(0.4) } },
  ]);
});

test("one model's rewards of 1 do not imply a rule for a graded environment", async () => {
  const poolId = await poolWith({ "log.jsonl": LOG });
  expect(await rates(poolId, { by: "model", show: "all-pass" })).toEqual([["binary", "inferred", 1]]);
});

test("a rule does what its preview says, leaves flags alone, and can be cleared", async () => {
  const poolId = await poolWith({ "log.jsonl": LOG });
  const rule = { comparison: "at-least" as const, reward: 0.5 };
  const preview = await previewSuccessRule(poolId, { environments: ["flagged", "graded"], rule });
  expect(preview.environments.map(({ after }) => after.outcomes.successRate)).toEqual([0, 2 / 3]);
  expect(await rates(poolId, { show: "has-rule" })).toEqual([]);

  const at = (version: number) => ["flagged", "graded"].map((id) => ({ id, version }));
  await setSuccessRule(poolId, { environments: at(1), rule });
  expect(await rates(poolId, { show: "has-rule" })).toEqual([
    ["flagged", "flag", 0],
    ["graded", "rule", 2 / 3],
  ]);
  const cleared = await previewSuccessRule(poolId, { environments: ["graded"], rule: null });
  expect(cleared.environments[0]!.after.verdict).toBe("none");
  await setSuccessRule(poolId, { environments: at(2), rule: null });
  expect((await list(poolId)).needRule).toEqual(["graded"]);
});

test("one stale version stops the rule for all", async () => {
  const poolId = await poolWith({ "log.jsonl": LOG });
  const rule = { comparison: "above" as const, reward: 0.5 };
  await setSuccessRule(poolId, { environments: [{ id: "graded", version: 1 }], rule });
  const environments = ["binary", "graded"].map((id) => ({ id, version: 1 }));
  await expect(setSuccessRule(poolId, { environments, rule: { ...rule, reward: -1 } })).rejects.toMatchObject({
    status: 409,
  });
  expect(await rates(poolId, { show: "has-rule" })).toEqual([["graded", "rule", 1 / 3]]);
});
