// Run by limits.test.ts under a memory cap. Prints what each input just past a stated limit is refused with.
import { gzipSync } from "node:zlib";
import { parquetMetadata } from "hyparquet";
import { ByteWriter, parquetWriteBuffer } from "hyparquet-writer";
import { writeMetadata } from "hyparquet-writer/src/metadata.js";
import { readEmbeddings } from "@/lib/core/embeddings/read-embeddings";
import { readStack } from "@/lib/core/environments/stack";
import { readResults } from "@/lib/core/experiments/read-results";
import { type InputFile, memoryFile } from "@/lib/core/importers/input-file";
import { takeIn } from "@/lib/core/importers/intake";
import { readFacts } from "@/lib/core/phantom/read-facts";
import { describeProblem, InputError } from "@/lib/core/problem";
import { importLogs } from "@/lib/core/runs/import-log";
import { tarOf, zipOf } from "./log-files";
import { npy, raw } from "./vector-files";

/** `start`, then `filler` again and again up to `size` bytes. It takes no memory itself. */
function filled(name: string, start: string | Uint8Array, filler: string | Uint8Array, size: number): InputFile {
  const [head, unit] = [Buffer.from(start), Buffer.from(filler)];
  const block = Buffer.alloc(unit.length * Math.ceil(2 ** 16 / unit.length), unit);
  async function* chunks() {
    yield head;
    for (let at = head.length; at < size; at += block.length) yield block.subarray(0, size - at);
  }
  return { name, size, chunks };
}

async function imported(file: InputFile) {
  const { files, problems } = await takeIn([file], { optionsFor: () => ({}), idFor: (name) => name });
  return [...problems, ...files.flatMap((each) => [...each.problems, ...(each.scan?.unreadable ?? [])])];
}

function parquetWithLargeGroup() {
  const metadata = parquetMetadata(parquetWriteBuffer({ columnData: [{ name: "reward", data: [1] }] }));
  metadata.row_groups[0]!.total_byte_size = 2n ** 30n + 1n;
  const writer = new ByteWriter();
  writeMetadata(writer, metadata);
  return Buffer.concat([Buffer.from("PAR1"), Buffer.from(writer.getBuffer()), Buffer.from("PAR1")]);
}

const stating = (name: string, member: string, statedSize: number) =>
  imported(memoryFile(name, zipOf({ name: member, content: "x", method: 0, statedSize })));
const lines = (count: number, line: (n: number) => string) => Array.from({ length: count }, (_, n) => line(n)).join("");
const results = async (file: InputFile) => (await readResults(file)).problems;
const HEADER = "environment,ability\n";
const EPISODE = '{"environment":"maze","abilities":[]}\n';
const NO_BYTES = new Uint8Array();

const CASES = {
  "table bytes": () => imported(filled("t.csv", HEADER, "maze,plan\n", 250e6 + 1)),
  "table rows": () => imported(filled("t.csv", HEADER, "maze,plan\n", 40e6)),
  "list rows": () => imported(filled("t.txt", "", "maze\n", 50e6)),
  "table columns": () => imported(filled("t.csv", HEADER, "ab,", 50e6)),
  "table cells": () => imported(filled("t.csv", HEADER, `${"ab,".repeat(999)}ab\n`, 61e6)),
  "JSON rows": () => imported(filled("t.json", "[\n", '["a","b"],\n', 50e6)),
  "JSON Lines rows": () => imported(filled("t.jsonl", "", '{"environment":"maze","cost":1}\n', 65e6)),
  "id bytes": () => imported(memoryFile("t.csv", `${HEADER}${"é".repeat(1001)},plan\n`)),
  workbook: () => stating("t.xlsx", "xl/workbook.xml", 250e6 + 1),
  cosines: () => imported(memoryFile("t.csv", `a,b,cosine\n${lines(3001, (n) => `e${n},e${n},1\n`)}`)),
  problems: () => imported(memoryFile("t.csv", `environment,ability,frequency\n${lines(99, (n) => `e${n},a,-1\n`)}`)),
  "vector bytes": () => imported(filled("g.npy", npy("<f4", [2, 2], NO_BYTES), "\0", 2e9 + 1)),
  npz: () => stating("g.npz", "gradients.npy", 2e9 + 1),
  "vector environments": () => imported(memoryFile("g.npy", npy("<f4", [1e6 + 1, 1], new Uint8Array(4e6 + 4)))),
  "safetensors header": () => imported(filled("g.safetensors", raw(BigUint64Array.of(100_000_001n)), "{", 101e6)),
  "log line": () => imported(filled("l.jsonl", `${EPISODE}${EPISODE}{"task":"`, "a", 300e6)),
  nesting: () => imported(memoryFile("l.jsonl", `${EPISODE}${EPISODE}{"a":${"[".repeat(200)}${"]".repeat(200)}}`)),
  "log name": () => imported(memoryFile("l.jsonl", EPISODE.replace("maze", "a".repeat(501)))),
  "row group": () => imported(memoryFile("l.parquet", parquetWithLargeGroup())),
  zip: () => stating("l.zip", "l.jsonl", 2 ** 30 + 1),
  gzip: () => imported(memoryFile("l.gz", Buffer.concat(Array(1025).fill(gzipSync(new Uint8Array(2 ** 20)))))),
  "archive files": async () => imported(filled("l.tar", "", (await tarOf({ a: "" })).subarray(0, 512), 512 * 100_001)),
  "archive depth": () => imported(memoryFile("l.gz.gz.gz.gz", gzipSync(gzipSync(gzipSync(gzipSync(EPISODE)))))),
  embeddings: () => readEmbeddings(filled("e.csv", "environment,x,y\n", "maze,1,2\n", 250e6 + 1)),
  "results bytes": () => results(filled("r.csv", "arm,seed,score\n", "a,1,1\n", 20e6 + 1)),
  "results rows": () => results(memoryFile("r.csv", `arm,seed,score\n${lines(100_001, (n) => `a,${n},1\n`)}`)),
  "run log line": () =>
    importLogs([filled("r.jsonl", '{"v":1,"run":"', "a", Infinity)], {
      parse: () => ({ fault: "It is whole." }),
      send: async () => ({ runs: [] }),
    }),
  stack: async () => readStack(" ".repeat(1e6 + 1), "s.json"),
  "facts line": () => readFacts(filled("facts.pl", 'type("', "a", Infinity)),
};

const refusals: Record<string, string | undefined> = {};
for (const [name, read] of Object.entries(CASES)) {
  const problems = await read().catch((error) => {
    if (error instanceof InputError) return error.problems;
    throw error;
  });
  refusals[name] = (problems as InputError["problems"]).map(describeProblem).at(-1);
}
// The heap's cap does not cover buffers.
console.log(JSON.stringify({ refusals, peakKilobytes: process.resourceUsage().maxRSS }));
