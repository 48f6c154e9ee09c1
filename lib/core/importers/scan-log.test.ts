import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, it } from "vitest";
import { memoryFile } from "./input-file";
import { takeIn } from "./intake";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

function heapInUse() {
  collectGarbage();
  return process.memoryUsage().heapUsed;
}

const conversations = (count) =>
  Array.from({ length: count }, (_, n) => ({
    environment: `a-long-environment-name-${n}`,
    model: "a-long-model-name",
    messages: [{ role: "assistant", content: "word ".repeat(8000) }],
  }));
const scan = (file) => takeIn([file], { optionsFor: () => ({}), idFor: (name) => name });

it("keeps none of the messages of a 12 MB JSON array", async () => {
  const file = memoryFile("log.json", JSON.stringify(conversations(300)));
  await scan(memoryFile("warm-up.json", JSON.stringify(conversations(2))));
  const before = heapInUse();
  const { files } = await scan(file);
  expect(heapInUse() - before).toBeLessThan(6e6);
  expect(files[0].records).toBe(300);
});
