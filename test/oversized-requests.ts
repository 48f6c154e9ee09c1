// Requests past a stated limit, for oversized-inputs.ts. Each is read as its route would read it.
import { bindEnvironment } from "@/lib/contracts/bindings";
import { listEnvironments } from "@/lib/contracts/environments";
import { createExperiment } from "@/lib/contracts/experiments";
import { setFacets } from "@/lib/contracts/facets";
import { startLabelRun } from "@/lib/contracts/labelling";
import { playEpisode, saveWrappedVariant } from "@/lib/contracts/play";
import { startRollouts } from "@/lib/contracts/rollouts";
import { reportRunEvents } from "@/lib/contracts/runs";
import { previewSelection } from "@/lib/contracts/selections";
import { createWorld } from "@/lib/contracts/worlds";
import { readJson, readQuery } from "@/lib/server/http/request";

const send = ({ body, maxBodyBytes }, json: unknown) =>
  readJson(new Request("http://localhost", { method: "POST", body: JSON.stringify(json) }), body, maxBodyBytes);
const many = (count: number, item: unknown = 0) => Array(count).fill(item);

const LAKE = { environment: { type: "frozen-lake" } };
const bind = (stack: object) => send(bindEnvironment, { id: "lake", stack: { ...LAKE, ...stack } });
const wrap = (wrapper: object) => bind({ wrappers: [wrapper] });
const chain = (depth: number) => ({ ...LAKE, wrappers: depth > 0 ? [{ type: "chain", next: chain(depth - 1) }] : [] });
const LONG_STAGE = { wrappers: [{ type: "stage", actions: many(500, "a".repeat(2000)) }] };
const plan = (plan: object) => send(createExperiment, { name: "Plan", plan });
const select = (settings: object) => send(previewSelection, { settings });
const label = (settings: object) => send(startLabelRun, { settings });
const play = (more: object) => send(startRollouts, { environment: "lake", policy: { type: "random" }, ...more });

export const REQUESTS = {
  "JSON body": () => select({ pins: [" ".repeat(8 * 2 ** 20)] }),
  "a body full of faults": () => select({ pins: many(500_000) }),
  "page size": async () => readQuery(new Request("http://localhost?limit=1001"), listEnvironments.query),
  "run records": () => send(reportRunEvents, { events: many(1001) }),
  "facet edits": () => send(setFacets, { environments: many(5001) }),
  quotas: () => select({ quotas: many(9) }),
  "solver seconds": () => select({ timeLimit: 301 }),
  "calls at once": () => label({ labeller: "model", concurrency: 65 }),
  patterns: () => label({ labeller: "rule", patterns: many(101) }),
  "pattern length": () => label({ labeller: "rule", patterns: [{ ability: "walk", pattern: "a".repeat(501) }] }),
  episodes: () => play({ episodes: 10_001 }),
  "episodes at once": () => play({ concurrency: 65 }),
  "world people": () => send(createWorld, { settings: { people: 20_001 } }),
  "world questions": () => send(createWorld, { settings: { questions: 10_001 } }),
  "plan seeds": () => plan({ seeds: Array.from({ length: 51 }, (_, seed) => seed) }),
  "plan random sets": () => plan({ randomSets: 11 }),
  "plan selections": () => plan({ others: many(11, "id") }),
  "bound stack bytes": () => bind(LONG_STAGE),
  "variant stack bytes": () => send(saveWrappedVariant, { parent: "lake", stack: { ...LAKE, ...LONG_STAGE } }),
  "stack depth": () => bind(chain(5)),
  "stack seeds": () => bind({ seeds: many(10_001) }),
  "stack steps": () => bind({ maxSteps: 10_001 }),
  "stage actions": () => wrap({ type: "stage", actions: many(1001, "up") }),
  "action length": () => wrap({ type: "stage", actions: ["a".repeat(2001)] }),
  "played actions": () => send(playEpisode, { stack: LAKE, actions: many(1001, "up") }),
  "contract rules": () => wrap({ type: "contract", block: many(101, "up") }),
  "contract code": () => wrap({ type: "contract", code: " ".repeat(20_001) }),
  "lake side": () => bind({ environment: { type: "frozen-lake", options: { size: 17 } } }),
};
