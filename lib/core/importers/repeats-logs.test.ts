import fc from "fast-check";
import { expect, it } from "vitest";

import { memoryFile } from "./input-file";
import { sourceOf, takeIn } from "./intake";

const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

async function counted(files: Record<string, string>) {
  const given = Object.entries(files).map(([name, text]) => memoryFile(name, text));
  const intake = await takeIn(given, { optionsFor: () => ({}), idFor: (name) => name });
  return intake.files.flatMap((file) => sourceOf(file, 0)?.episodes ?? []).length;
}
const episode = (id, rest = {}) => ({ environment: "maze", id, abilities: ["plan"], ...rest });
const log = (...ids) => jsonLines(ids.map((id) => (typeof id === "number" ? episode(id) : id)));
const bare = (...names) => jsonLines(names.map((name) => ({ environment: "maze", abilities: [name] })));
const chats = (...replies) =>
  jsonLines(
    replies.map((reply) => ({ environment: "maze", messages: [{ role: "assistant", content: `reply ${reply}` }] })),
  );

it.each([
  ["shards and their join", { a: log(1, 2), b: log(3, 4), all: log(3, 1, 2, 4, 5) }, 5],
  ["a retry of a run's errors", { a: log(1, episode(2, { error: "Timeout" }), 3), b: log(1, 2, 3) }, 4],
  ["two runs that agree on some tasks", { a: log(1, 2, 3), b: log(1, 2, episode(3, { reward: 1 })) }, 6],
  ["a grown log whose new episode is in another run", { a: log(1, 2), b: log(3, 4), c: log(1, 2, 3) }, 5],
  ["bare labels with a mended line", { a: `${bare("x")}{\n${bare("z")}`, "2/a": bare("x", "y", "z") }, 3],
  ["bare labels in two runs' folders", { "1/a": bare("x", "x"), "2/a": bare("x", "x", "x") }, 5],
  ["a deterministic policy's short runs", { "1/a": chats(1, 2, 2), "2/a": chats(2, 1) }, 5],
  ["a renamed log of varied conversations that has grown", { a: chats(0, 1, 2), b: chats(...Array(12).keys()) }, 12],
  ["bare labels that recur on other lines", { a: bare("x", "z"), "2/a": bare("z", "x", "z") }, 5],
])("counts %s", async (_, files, expected) => {
  const named = Object.entries(files).map(([name, text]) => [`${name}.jsonl`, text]);
  expect(await counted(Object.fromEntries(named))).toBe(expected);
});

it("counts a log once, at whatever lengths and in whatever order it was saved", async () => {
  const snapshots = fc
    .array(fc.nat(4), { minLength: 1, maxLength: 10 })
    .chain((ids) => fc.tuple(fc.constant(ids), fc.array(fc.integer({ min: 1, max: ids.length }), { maxLength: 3 })));
  const property = fc.asyncProperty(snapshots, async ([ids, lengths]) => {
    const copies = lengths.map((length, n) => [`${n}.jsonl`, log(...ids.slice(0, length).sort())]);
    expect(await counted({ "whole.jsonl": log(...ids), ...Object.fromEntries(copies) })).toBe(ids.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});
