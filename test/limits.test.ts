import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it } from "vitest";

const REFUSALS = {
  "table bytes": "t.csv: The file is larger than 250 MB",
  "table rows": "t.csv, line 2000002: A table may have at most 2,000,000 rows",
  "list rows": "at most 2,000,000 rows",
  "table columns": "t.csv, line 2: A table may have at most 10,000 columns",
  "table cells": "t.csv, line 20001: A table may have at most 20,000,000 cells",
  "JSON rows": "at most 2,000,000 rows",
  "JSON Lines rows": "t.jsonl, line 2000001: A table may have at most 2,000,000 rows",
  "id bytes": "longer than 2,000 bytes",
  workbook: "the limit is 250 MB",
  cosines: "t.csv, line 3002: A cosine table may hold at most 3,000 environments",
  problems: "stopped after 20 problems",
  "vector bytes": "larger than 2,000 MB",
  npz: "the limit is 2,000 MB",
  "vector environments": "at most 1,000,000 environments",
  "safetensors header": "header is larger than 100 MB",
  "log line": "l.jsonl, line 3: The record is longer than the limit of 128 MiB",
  nesting: "l.jsonl, line 3: The record is nested more than 200 levels",
  "log name": "at most 500 characters",
  "row group": "row group is larger than 1024 MiB",
  zip: "unpacks to more than 1 GiB",
  gzip: "unpacks to more than 1 GiB",
  "archive files": "more than 100,000 files",
  "archive depth": "more than 3 deep",
  embeddings: "larger than 250 MB",
  "results bytes": "larger than 20 MB",
  "results rows": "at most 100,000 rows",
  "run log line": "r.jsonl, line 1: The line is over 40 MB",
  stack: "at most 1 MB",
  "facts line": "facts.pl, line 1: The line has more than 10,000 characters",
};

it("refuses a file past each stated limit, in a process with a heap of 256 MB", async () => {
  const args = ["--max-old-space-size=256", "--import", "tsx", "test/oversized-inputs.ts"];
  const { refusals, peakKilobytes } = JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
  const expected = Object.entries(REFUSALS).map(([name, text]) => [name, expect.stringContaining(text)]);
  expect(refusals).toEqual(Object.fromEntries(expected));
  expect(peakKilobytes).toBeLessThan(700_000);
}, 180_000);
