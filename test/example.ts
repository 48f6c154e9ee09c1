import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { REFERENCE } from "./reference-pool";

export const EXAMPLE = fileURLToPath(new URL("../public/examples/babyai", import.meta.url));

/** A known answer for the reference files, to match against. The files give six decimals. */
export function expectedSelection(budget: number | null) {
  const text = readFileSync(`${REFERENCE}/expected-selection${budget ? `-budget-${budget}` : ""}.json`, "utf8");
  return JSON.parse(text, (_, value) => (typeof value === "number" ? expect.closeTo(value, 5) : value));
}
