import { ask, importThrough, jobAtRest, runRecords } from "./api-client";
import { startModelEndpoint } from "./model-endpoint";
import type { TestServer } from "./server";
import { f32, safetensors } from "./vector-files";

const TOOLS = {
  maze: ["walk", "look", "turn"],
  shop: ["buy", "pay", "look"],
  "café ☕": ["order", "pay"],
  exam: ["look"],
};

function episodeLog() {
  const episodes = Object.entries(TOOLS).flatMap(([environment, tools]) =>
    tools.map((name, n) => ({
      environment,
      reward: [1, 0.1 + 0.2, 0][n],
      abilities: [name, "plan"],
      messages: [
        { role: "user", content: `Task ${n} of ${environment}: a NUL \0, a "quote", a \\ and a\nnew line.` },
        {
          role: "assistant",
          content: "On it.",
          tool_calls: [{ id: "1", type: "function", function: { name, arguments: "{}" } }],
        },
      ],
    })),
  );
  return episodes.map((episode) => `${JSON.stringify(episode)}\n`).join("");
}

const FILES = {
  "episodes.jsonl": episodeLog(),
  "profiles.csv": "environment,ability,frequency\nlake,walk,0.75\nlake,slide,0.25\nsums,add,1\n",
  "transitions.csv": "environment,from,to,frequency\nlake,walk,slide,0.5\n",
  "catalog.csv":
    "environment,category,description\nmaze,grid,Find the exit\nlake,grid,Cross the ice\nshop,web,Buy it\n",
  "holdout.txt": "exam\n",
  "gradients.safetensors": safetensors(
    Object.fromEntries(
      [...Object.keys(TOOLS), "lake", "sums"].map((id, n) => [
        id,
        ["F32", [2, 3], f32(1, n - 2, 0.1, 0.9, n - 2.5, -0.3)],
      ]),
    ),
  ),
};

type Send = (method: string, path: string, json?: unknown) => ReturnType<typeof ask>;

/** Makes a little of everything through the API. Returns the paths whose answers show it. */
export async function populate(server: TestServer) {
  const send: Send = (method, path, json) => ask(server, path, { method, json });
  const { id: poolId } = await send("POST", "/pools", {
    name: "A little of everything",
    description: "Invented data.",
  });
  const pool = `/pools/${poolId}`;
  await importThrough(server, poolId, FILES);
  const { paths } = await ask(server, "/openapi.json");
  const hasLiveEnvironments = Object.keys(paths).some((path) => path.endsWith("/worlds"));
  // Selections come last, so that they are fresh.
  return [
    "/pools",
    ...["", "/imports", "/environments", "/abilities", "/holdout", "/outcomes", "/jobs"].map((part) => pool + part),
    ...[...Object.keys(TOOLS), "lake"].map((id) => `${pool}/environment?id=${encodeURIComponent(id)}`),
    ...(await addLabels(server, send, pool)),
    ...(hasLiveEnvironments ? await addLiveEnvironments(server, send, pool) : []),
    ...(await addStudy(server, send, pool)),
  ];
}

async function addLabels(server: TestServer, send: Send, pool: string) {
  const model = await startModelEndpoint();
  const runs = [];
  for (const settings of [{ labeller: "rule" }, { labeller: "model", url: model.url, model: "scripted" }]) {
    runs.push(await send("POST", `${pool}/label-runs`, { inUse: settings.labeller === "rule", settings }));
    await jobAtRest(server, runs.at(-1).job.id);
  }
  await model.stop();
  const { trajectories } = await send("GET", `${pool}/trajectories`);
  const places = trajectories.map(({ id }: { id: string }) => `${pool}/trajectories/${id}`);
  const corrected =
    places[trajectories.findIndex(({ environment }: { environment: string }) => environment === "maze")];
  await send("PUT", `${corrected}/labels`, {
    run: runs[0].id,
    version: 0,
    segments: [{ start: 1, end: 1, ability: "stroll" }],
  });
  for (const edit of [
    { type: "merge", abilities: ["buy", "order"], name: "purchase" },
    { type: "describe", ability: "look", description: "Reads its surroundings." },
  ]) {
    await send("POST", `${pool}/vocabulary/edits`, {
      version: (await send("GET", `${pool}/vocabulary`)).version,
      edit,
    });
  }
  const rule = { comparison: "at-least", reward: 0.25 };
  await send("PUT", `${pool}/success-rule`, { environments: [{ id: "shop", version: 1 }], rule });
  return [
    ...["/trajectories", "/vocabulary", "/vocabulary/abilities", "/vocabulary/edits"].map((part) => pool + part),
    ...runs.map(({ id }) => `/label-runs/${id}`),
    `/label-runs/${runs[0].id}/agreement/${runs[1].id}`,
    corrected,
    ...places.map((place: string) => `${place}/steps`),
  ];
}

async function addLiveEnvironments(server: TestServer, send: Send, pool: string) {
  const stack = { environment: { type: "frozen-lake", options: { size: 3 } } };
  await send("PUT", `${pool}/binding`, { id: "lake", stack });
  await send("POST", `${pool}/wrapped-variants`, {
    parent: "lake",
    id: "short lake",
    stack: { ...stack, maxSteps: 8 },
  });
  const world = await send("POST", `${pool}/worlds`, { environment: "town", settings: { people: 20 } });
  await send("PATCH", `${pool}/facets`, {
    environments: [{ id: "maze", version: 1, facets: { complexity: "sequential" } }],
  });
  await send("POST", "/bridges", {
    name: "gym",
    url: "http://gym.example.org:8000",
    token: "invented-token-0123456789",
  });
  await send("POST", "/read-tokens", { name: "Reviewer" });
  const rollouts = await send("POST", `${pool}/rollouts`, {
    environment: "lake",
    policy: { type: "random" },
    episodes: 2,
  });
  await jobAtRest(server, (rollouts.job ?? rollouts).id);
  const deleted = await send("POST", "/pools", { name: "Deleted and restored" });
  await send("DELETE", `/pools/${deleted.id}`);
  await send("POST", `/deleted-pools/${deleted.id}/restore`);
  return [
    ...["/bindings", "/binding?id=lake", "/binding?id=short+lake", "/facets", "/rollouts"].map((part) => pool + part),
    ...["", "/questions?limit=3"].map((part) => `/worlds/${world.id}${part}`),
    "/bridges",
    "/read-tokens",
  ];
}

async function addStudy(server: TestServer, send: Send, pool: string) {
  const vectors = "environment,a,b\nmaze,1,0.5\nshop,-0.25,1\nlake,0.1,0.3\n";
  await ask(server, `${pool}/embedding-sets?name=embeddings.csv`, { method: "PUT", body: vectors });
  const { id } = await send("POST", `${pool}/selections`, { name: "Chosen", settings: {} });
  const manual = await send("POST", `${pool}/selections`, {
    name: "By hand",
    settings: { method: "manual", pins: ["maze"] },
  });
  await send("POST", `/selections/${id}/holdout-coverage`);

  const { design } = await send("GET", `${pool}/curricula/draft?selection=${id}`);
  const curriculum = await send("POST", `${pool}/curricula`, { name: "Course", selection: id, design });
  const record = runRecords("training", await send("GET", `/curricula/${curriculum.id}/file`));
  const outcomes = { success: 3, failure: 1, truncated: 0, error: 0, stale: 0 };
  const observed = { type: "observe", ticket: 0, step: 1, outcomes, status: "counted", applied: null, gate: null };
  const events = [record(0), record(1), { ...record(2), ...observed }, { ...record(3), type: "end" }];
  await send("POST", "/runs/events", { events });

  const experiment = await send("POST", `${pool}/experiments`, {
    name: "Trial",
    selection: id,
    plan: { seeds: [1, 2, 3] },
  });
  const scores = [1, 2, 3].map((seed) => `aes,${seed},exam,0.8${seed}\nrandom,${seed},exam,0.${seed + 3}\n`);
  const body = `arm,seed,environment,success\n${scores.join("")}`;
  await ask(server, `/experiments/${experiment.id}/results?file=results.csv&version=1`, { method: "POST", body });

  const [gradients] = (await send("GET", pool)).gradientSets;
  return [
    ...["/selections", "/curricula", "/experiments", "/embedding-sets"].map((part) => pool + part),
    ...["", "/pairs"].map((part) => `${pool}/gradients/${gradients.id}${part}`),
    ...[id, manual.id, `${id}/holdout-coverage`].map((part) => `/selections/${part}`),
    ...["", "/file"].map((part) => `/curricula/${curriculum.id}${part}`),
    "/runs/training",
    `/experiments/${experiment.id}`,
  ];
}
