// Uses an installed EnvCurator, touching each part that loads a file at run time. scripts/install-test.ts bundles this
// and runs it in an empty folder, on the Node and as the user under test.
// Usage: use-installed PACKAGE_FOLDER SIZE_OF_A_LARGE_POOL
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { unzipSync } from "fflate";
import { ask, importThrough } from "./api-client";
import { TestServer } from "./server";

const installed = process.argv[2]!;
const bin = join(installed, "bin/envcurator.js");
const example = join(installed, "public/examples/babyai");
const server = new TestServer({ bin, dataDir: resolve("data") });

const idsOf = (picks: { environment: string }[]) => picks.map(({ environment }) => environment);
const studyPicks = idsOf(JSON.parse(readFileSync(join(example, "selection.json"), "utf8")).selected);

async function bytesOf(pending: Promise<Response>) {
  const response = await pending;
  const bytes = Buffer.from(await response.arrayBuffer());
  assert.equal(response.status, 200, `${response.url} answered ${response.status}: ${bytes.subarray(0, 300)}`);
  return bytes;
}

async function checkPage(path: string) {
  const get = (url: string) =>
    bytesOf(fetch(server.url + url, { headers: { authorization: `Bearer ${server.token}` } }));
  const assets = new Set((await get(path)).toString().match(/\/_next\/static\/[^"\\]+\.(js|css)/g));
  assert.ok(assets.size > 0, `${path} names no script or style`);
  for (const asset of assets) await get(asset);
}

async function checkExample() {
  const { id } = await ask(server, "/pools/example", { method: "POST" });
  const { selections } = await ask(server, `/pools/${id}/selections`);
  const saved = await ask(server, `/selections/${selections[0].id}`);
  assert.deepEqual(idsOf(saved.result.selected), studyPicks);
  return id;
}

/** Large enough for a thread of its own. Any cover of its three abilities takes three environments. */
async function checkLargePool() {
  const { id } = await ask(server, "/pools", { json: { name: "Large" } });
  const rows = Array.from({ length: Number(process.argv[3]) }, (_, n) => `task-${n},skill-${n % 3},1\n`);
  await importThrough(server, id, { "profiles.csv": `environment,ability,frequency\n${rows.join("")}` });
  const { result } = await ask(server, `/pools/${id}/selections`, { json: { name: "Chosen", settings: {} } });
  assert.deepEqual([result.selected.length, result.covered], [3, 3]);
}

async function checkSolverAndWorlds() {
  const { id } = await ask(server, "/pools", { json: { name: "Small" } });
  // Greedy takes the widest first and then needs both others, which are enough alone.
  const teaches = { wide: "abde", top: "abc", bottom: "def" };
  const rows = Object.entries(teaches).flatMap(([name, all]) => [...all].map((one) => `${name},${one},1\n`));
  await importThrough(server, id, { "profiles.csv": `environment,ability,frequency\n${rows.join("")}` });
  const gap = await ask(server, `/pools/${id}/selections/greedy-gap`, { json: {} });
  assert.deepEqual(gap, { greedy: 3, smallest: 2, lowerBound: 2 });

  const world = await ask(server, `/pools/${id}/worlds`, { json: { settings: { people: 20 } } });
  assert.equal((await ask(server, `/worlds/${world.id}/questions?limit=2`)).questions.length, 2);
}

/** Leaves the curriculum and the wheel in the current folder. */
async function checkDownloads(poolId: string) {
  const { curricula } = await ask(server, `/pools/${poolId}/curricula`);
  const curriculum = `/curricula/${curricula[0].id}`;
  const archive = await bytesOf(server.api(`${curriculum}/exports?trainer=schedule&groups=100`, { method: "POST" }));
  assert.ok(Object.keys(unzipSync(archive)).length > 0, "The export is empty");
  writeFileSync("curriculum.json", await bytesOf(server.api(`${curriculum}/file`)));
  const { fileName } = await ask(server, "/python-package");
  writeFileSync(fileName, await bytesOf(server.api("/python-package/wheel")));
}

function command(args: string[], cwd?: string) {
  return JSON.parse(execFileSync(process.execPath, [bin, ...args, "--json"], { cwd, encoding: "utf8" }));
}

async function checkSandbox() {
  const stack = {
    environment: { type: "frozen-lake", options: { map: ["SG"] } },
    wrappers: [{ type: "contract", code: 'function onAction() { return "right"; }' }],
  };
  const { rollout } = await ask(server, "/play", { json: { stack, actions: ["left"] } });
  assert.equal(rollout.verdict?.success, true, JSON.stringify(rollout));
  writeFileSync("stack.json", JSON.stringify(stack));
  assert.equal(command(["env", "play", "stack.json", "--actions", "left"]).success, true);
}

function checkSelectCommand() {
  const files = ["trajectories.jsonl", "catalog.csv", "--gradients", "gradient-sketches.safetensors"];
  const options = ["--holdout", "holdout.txt", "--budget", String(studyPicks.length)];
  assert.deepEqual(idsOf(command(["select", ...files, ...options], example).selected), studyPicks);
}

try {
  await server.start();
  const poolId = await checkExample();
  await checkPage(`/pools/${poolId}`);
  await checkDownloads(poolId);
  await checkSolverAndWorlds();
  await checkLargePool();
  await checkSandbox();
  assert.equal(await server.stop(), 0);
  checkSelectCommand();
  console.log(`It serves, stores and selects on Node ${process.versions.node} as user ${process.getuid?.()}.`);
} catch (error) {
  console.error(server.output);
  throw error;
} finally {
  await server.stop();
}
