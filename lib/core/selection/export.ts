import { toCsv } from "../csv";
import type { SelectionResult } from "./result";

export function picksAsCsv({ selected }: SelectionResult): string {
  return toCsv(
    [
      "rank",
      "environment",
      "gain",
      "coverage",
      "redundancy",
      "conflict",
      "conflict_basis",
      "round",
      "pinned",
      "covered",
      "new_abilities",
    ],
    selected.map((pick, index) => [
      index + 1,
      pick.environment,
      pick.gain,
      pick.coverage,
      pick.redundancy,
      pick.conflictBasis === "off" ? null : pick.conflict,
      pick.conflictBasis,
      pick.round,
      pick.pinned,
      pick.covered,
      pick.newAbilities.join(";"),
    ]),
  );
}

export function picksAsList({ selected }: SelectionResult): string {
  return selected.map(({ environment }) => `${environment}\n`).join("");
}
